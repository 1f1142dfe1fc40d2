"""Prints model-written pairs for `reword train`: source, rewrite, and for the bold set, the word bold.

    python training/recipes/rewrites.py DATA simplify|simplify-dense|bold|formalize|formalize-dense

The sentences, from DATA/text and DATA/eval/pavlick.train.tsv.gz, are not ours. So a row of rewrites/SET.tsv names its
own by SHA-256, and then gives each edit: first and last character, and [the new text].
"""

import sys
from pathlib import Path

from verdicts import sentences_by_hash


def main(data: str, name: str) -> None:
    sentences = sentences_by_hash(Path(data))
    for row in Path(__file__).with_name("rewrites").joinpath(name + ".tsv").read_text(encoding="utf-8").splitlines():
        key, *edits = row.split("\t")
        rewrite = sentences[key]
        for at in reversed(range(0, len(edits), 3)):
            start, end, text = edits[at : at + 3]
            rewrite = rewrite[: int(start)] + text[1:-1] + rewrite[int(end) :]
        print(sentences[key], rewrite, *(["bold"] if name == "bold" else []), sep="\t")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
