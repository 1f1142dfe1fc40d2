"""Measures Reword beside its peers, and says of each row whether it meets its target.

Usage, on Linux, from the top of the repository: python cmd/reword/benchmark/compare.py [--rounds N] [ROW...]
docs/performance.md lists the rows and what each needs.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import documents

MODEL_ROWS = ["search", "accuracy", "rewrite", "restructure", "train"]
ROWS = ["check", "scale", "keystroke", "memory", *MODEL_ROWS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"all by default: {', '.join(ROWS)}")
    parser.add_argument("--rounds", default="3", help="how often Reword and a peer take turns")
    arguments = parser.parse_args()
    rows = arguments.rows or ROWS
    if unknown := set(rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(unknown)}")

    with tempfile.TemporaryDirectory() as scratch:
        reword = str(Path(scratch) / "reword")
        as_released = os.environ | {"CGO_ENABLED": "0"}
        subprocess.run(["go", "build", "-o", reword, "./cmd/reword"], check=True, env=as_released)

        def document(words: int, shape: str = "usual") -> str:
            path = Path(scratch) / f"{shape}-{words}.md"
            path.write_text(documents.SHAPES[shape](documents.markdown(words)), encoding="utf-8")
            return str(path)

        # Each script is a process of its own, whose memory does not count towards the programs that it starts.
        check = ["cmd/reword/benchmark/check.py", reword, arguments.rounds]
        scripts = []
        if "check" in rows:
            scripts.append([*check, "peers", document(10_000), document(100_000)])
        if "scale" in rows:
            files = [document(words, shape) for shape in documents.SHAPES for words in (100_000, 1_000_000)]
            scripts.append([*check, "scale", *files])
        if "keystroke" in rows:
            scripts.append(["lsp/benchmark/keystroke.py", reword, document(100_000)])
        if "memory" in rows:
            scripts.append(["lsp/benchmark/memory.py", reword, document(10_000)])
        if model_rows := [row for row in rows if row in MODEL_ROWS]:
            scripts.append(["training/benchmark/peers.py", reword, arguments.rounds, *model_rows])
        statuses = [subprocess.run([sys.executable, "-B", *script]).returncode for script in scripts]
    sys.exit(any(statuses))


if __name__ == "__main__":
    main()
