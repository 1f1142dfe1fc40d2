"""Prints the short sentences from DATA/text that SynPG learns to rebuild.

    python training/recipes/sentences.py DATA

It leaves out any sentence that a test set in DATA/eval holds.
"""

import gzip
import random
import re
import sys
from pathlib import Path

SHARES = {
    "tatoeba": 7000,
    "common-voice": 4000,
    "formal-textbooks": 6000,
    "formal-wikipedia": 4000,
    "state-of-the-union": 2000,
    "us-government-guides": 3000,
    "open-guides": 1500,
    "python-peps": 1500,
    "informal-chat": 2000,
}
KEPT = 18000


def lines_of(path: Path) -> list[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line.strip() for line in data.decode().split("\n")]


def letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def main(data: Path) -> None:
    patterns = ["editor-*.tsv", "meaning.tsv", "asset*", "pavlick.test.tsv.gz"]
    test_sets = [path for pattern in patterns for path in (data / "eval").glob(pattern)]
    tested = {letters(cell) for path in test_sets for line in lines_of(path) for cell in line.split("\t")}
    chance, picked = random.Random(1), []
    for name, share in SHARES.items():
        lines = lines_of(data / "text" / f"{name}.txt.gz")
        lines = [line for line in lines if 5 <= len(line.split()) <= 18 and letters(line) not in tested]
        chance.shuffle(lines)
        picked += [line for line in lines if line.isascii()][:share]
    chance.shuffle(picked)
    print(*picked[:KEPT], sep="\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
