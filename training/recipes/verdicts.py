"""Prints labelled rewrites for `reword train --task verify`: label, source, rewrite.

    python training/recipes/verdicts.py DATA train|held-out

labels/edits.tsv holds model-labelled edits that the first adapters made to sentences in DATA/text. The sentences are
not ours, so a row names its own by hash: label, split, SHA-256, first and last character, and [the new text].
"""

import gzip
import hashlib
import sys
from pathlib import Path


def sentences_by_hash(data: Path) -> dict[str, str]:
    found = {}
    for path in [*sorted(data.glob("text/*.txt.gz")), data / "eval" / "pavlick.train.tsv.gz"]:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for sentence in (line.split("\t")[-1].strip() for line in lines):
                found[hashlib.sha256(sentence.encode()).hexdigest()[:12]] = sentence
    return found


def main(data: str, wanted: str) -> None:
    sentences = sentences_by_hash(Path(data))
    for row in Path(__file__).with_name("labels").joinpath("edits.tsv").read_text(encoding="utf-8").splitlines():
        label, split, key, start, end, text = row.split("\t")
        if split == wanted:
            source = sentences[key]
            print(label, source, source[: int(start)] + text[1:-1] + source[int(end) :], sep="\t")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
