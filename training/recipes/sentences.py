"""Prints sentences from DATA/text for SynPG: 18,000 of mixed length, 30,400 short ones, or some 3,500 questions.

    python training/recipes/sentences.py DATA mixed|short|questions

It leaves out any sentence that a test set in DATA/eval holds.
"""

import gzip
import random
import re
import sys
from pathlib import Path

# How many sentences each collection gives to each set.
SHARES = {
    "tatoeba": {"mixed": 7000, "short": 11000, "questions": 800},
    "common-voice": {"mixed": 4000, "short": 5500},
    "formal-textbooks": {"mixed": 6000, "short": 4000},
    "formal-wikipedia": {"mixed": 4000, "short": 500},
    "state-of-the-union": {"mixed": 2000, "short": 2000},
    "us-government-guides": {"mixed": 3000, "short": 2000, "questions": 400},
    "open-guides": {"mixed": 1500, "short": 700, "questions": 200},
    "python-peps": {"mixed": 1500, "short": 1000},
    "informal-chat": {"mixed": 2000, "short": 3000, "questions": 1500},
    "textbooks-other": {"short": 1800, "questions": 600},
}
MOST_WORDS = {"mixed": 18, "short": 9, "questions": 16}
KEPT = {"mixed": 18000, "short": 30400, "questions": 3500}


def lines_of(path: Path) -> list[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line.strip() for line in data.decode().split("\n")]


def letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def main(data: Path, kind: str) -> None:
    patterns = ["editor-*.tsv", "meaning.tsv", "asset*", "pavlick.test.tsv.gz"]
    if kind != "mixed":
        patterns += ["paranmt*", "quora*"]  # their sentences are short too
    test_sets = [path for pattern in patterns for path in (data / "eval").glob(pattern)]
    tested = {letters(cell) for path in test_sets for line in lines_of(path) for cell in line.split("\t")}
    chance, picked = random.Random(1), []
    for name, share in SHARES.items():
        if kind not in share:
            continue
        lines = lines_of(data / "text" / f"{name}.txt.gz")
        lines = [line for line in lines if 5 <= len(line.split()) <= MOST_WORDS[kind] and letters(line) not in tested]
        if kind == "questions":
            lines = [line for line in lines if line.endswith("?") and len(line.split()) > 7]
        chance.shuffle(lines)
        picked += [line for line in lines if line.isascii()][: share[kind]]
    chance.shuffle(picked)
    print(*picked[: KEPT[kind]], sep="\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2])
