"""Writes Markdown of any length from the bundled corpus, with the markup of a usual manual."""

import random
import re
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

BUNDLED = Path("training/internal/corpus/bundled")
UNEDITED_SHARE = 0.15  # the other sentences are the corpus's rewrites, which have few findings


def sentences(chance: random.Random) -> Iterator[str]:
    tables = [(BUNDLED / f"{task}.tsv").read_text(encoding="utf-8") for task in ("simplify", "formalize")]
    pairs = [line.split("\t") for table in tables for line in table.splitlines()]
    while True:
        chance.shuffle(pairs)
        for pair in pairs:
            sentence = pair[0] if chance.random() < UNEDITED_SHARE else pair[1]
            yield sentence.replace("X1", "`run --all`").replace("X2", "[the guide](docs/guide.md)")


def markdown(words: int) -> str:
    chance = random.Random(1)
    prose = sentences(chance)
    blocks: list[str] = []
    while words > 0:
        if len(blocks) % 8 == 0:
            block = "## " + " ".join(next(prose).split()[:4]).rstrip(".,")
        elif len(blocks) % 8 == 4:
            block = "\n".join("- " + next(prose) for _ in range(4))
        elif len(blocks) % 16 == 6:
            block = "```sh\nmake install\n```"
        else:
            block = textwrap.fill(" ".join(next(prose) for _ in range(chance.randint(2, 6))), 100)
        blocks.append(block)
        words -= len(block.split())
    return "\n\n".join(blocks) + "\n"


def one_line(text: str) -> str:
    return " ".join(text.replace("```", "").replace("#", "").split()) + "\n"


# What a text becomes in the shapes that tend to make a checker quadratic.
SHAPES: dict[str, Callable[[str], str]] = {
    "usual": lambda text: text,
    "one-line": one_line,
    "no-full-stop": lambda text: re.sub(r"[.!?]", "", one_line(text)),
    "deep-quotes": lambda text: textwrap.indent(text, ">" * 50 + " ", lambda _: True),
}
