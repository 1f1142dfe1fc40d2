"""Times the server from a keystroke to its diagnostics, beside its check of the whole file. compare.py runs it.

Usage, on Linux: python keystroke.py REWORD FILE
"""

import statistics
import sys
from pathlib import Path

from client import Client, paragraph_lines, verdict

TYPED = "We utilize it daily. "
PLACES = 10


def main() -> None:
    text = Path(sys.argv[2]).read_text(encoding="utf-8")
    lines, client = paragraph_lines(text), Client(sys.argv[1])
    client.open("untitled:typed", text)  # also fills the cache of words, so that neither side pays for it
    wholes, keys, whole_cpu, key_cpu = [], [], 0.0, 0.0
    for line in lines[:: len(lines) // PLACES][:PLACES]:
        started = client.cpu_milliseconds()
        wholes.append(client.open("untitled:whole", text))
        client.until_diagnostics("textDocument/didClose", {"textDocument": {"uri": "untitled:whole"}})
        typing = client.cpu_milliseconds()
        keys += [client.replace("untitled:typed", line, at, at, key) for at, key in enumerate(TYPED)]
        whole_cpu, key_cpu = whole_cpu + typing - started, key_cpu + client.cpu_milliseconds() - typing
    client.close()
    whole, key, slow = statistics.median(wholes), statistics.median(keys), statistics.quantiles(keys, n=20)[-1]
    print(f"keystroke\n  the whole file: {whole:.0f} ms, {whole_cpu / len(wholes):.0f} ms of CPU")
    print(f"  a keystroke: {key:.1f} ms (95% within {slow:.0f}), {key_cpu / len(keys):.1f} ms of CPU")
    print(f"  {key / whole:.2f} of the time; target a fifth, or 5 ms: {verdict(key <= whole / 5 or key < 5)}")


if __name__ == "__main__":
    main()
