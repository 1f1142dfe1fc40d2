"""Checks template match with an outside judge: Stanford CoreNLP's PCFG parser.

    reword eval --task restructure --corpus PAIRS --save DIR
    python training/benchmark/corenlp.py JARS DIR...

JARS holds the jars edu.stanford.nlp:stanford-corenlp:4.5.10 and its `models`, from Maven Central. It needs Java.
"""

import re
import subprocess
import sys
from pathlib import Path


def template(tree: str) -> list[str]:
    """The labels of the two levels under ROOT."""
    labels, depth = [], 0
    for token in re.findall(r"\([^\s()]*|\)", tree):
        depth += -1 if token == ")" else 1
        if token != ")" and depth in (2, 3):
            labels.append(token[1:])
    return labels


def templates(jars: str, sentences: list[str]) -> dict[str, list[str]]:
    parser = ["java", "-cp", f"{jars}/*", "edu.stanford.nlp.parser.lexparser.LexicalizedParser"]
    options = ["-sentences", "newline", "-outputFormat", "oneline"]
    command = [*parser, *options, "edu/stanford/nlp/models/lexparser/englishPCFG.ser.gz", "-"]
    output = subprocess.run(command, input="\n".join(sentences), capture_output=True, text=True, check=True).stdout
    return dict(zip(sentences, map(template, output.splitlines()), strict=True))


def main(jars: str, *folders: str) -> None:
    files = {path: path.read_text().splitlines() for folder in folders for path in sorted(Path(folder).glob("*.txt"))}
    parsed = templates(jars, sorted({line for lines in files.values() for line in lines if line}))
    for path, lines in files.items():
        if path.stem != "references":
            pairs = zip(lines, files[path.with_stem("references")], strict=True)
            matches = sum(parsed.get(line) == parsed[reference] for line, reference in pairs)
            print(f"{path.parent.name}\t{path.stem}\t{100 * matches / len(lines):.1f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
