"""Measures the server's memory over many edits, with all three tasks used, and once idle. compare.py runs it.

Usage, on Linux: python memory.py REWORD FILE
"""

import statistics
import sys
import time
from pathlib import Path

from client import Client, paragraph_lines, verdict

USUAL = [
    "We will commence the migration subsequent to the audit, and endeavor to rectify any problems promptly.",
    "The old server is kinda slow, so it's gonna take a while to copy all of that stuff back.",
    "The report was written by the committee after the meeting had been postponed twice.",
]
CLAUSES = [sentence.rstrip(".").lower() for sentence in USUAL * 2]
LONG = [", and ".join(CLAUSES[:count]).capitalize() + "." for count in (3, 6)]
EDITS = 10_000
IDLE_SECONDS = 200  # the server frees the model after three minutes
WATCHED_SECONDS = 30


def edits(reword: str, text: str) -> None:
    client, lines, sizes = Client(reword), paragraph_lines(text), []
    client.open("untitled:typed", text)
    for i in range(EDITS // 2):
        line, word = lines[i * 7 % len(lines)], f"Word{i} "
        client.replace("untitled:typed", line, 0, 0, word)
        client.replace("untitled:typed", line, 0, len(word), "")
        sizes.append(client.megabytes("VmRSS"))
    client.close()
    tenth = len(sizes) // 10
    early, late = statistics.median(sizes[tenth : 2 * tenth]), statistics.median(sizes[-tenth:])
    print(f"  over {EDITS} edits: from {early:.0f} to {late:.0f} MB; target no growth: {verdict(late < 1.1 * early)}")


def rewrites(reword: str) -> None:
    client, start = Client(reword), {"line": 0, "character": 0}
    for name, sentences in (("usual", USUAL), ("long", LONG)):
        offered = 0
        for i, sentence in enumerate(sentences):
            uri = f"untitled:{name}{i}"
            client.open(uri, sentence)
            for task in ("simplify", "formalize", "restructure"):
                params = {"textDocument": {"uri": uri}, "range": {"start": start, "end": start}, "task": task}
                offered += len(client.request("reword/suggest", params)["suggestions"])
        peak = client.megabytes("VmHWM")
        print(f"  {name} sentences, {offered} suggestions: peak {peak:.0f} MB; target 400: {verdict(peak < 400)}")
    sys.stdout.flush()
    time.sleep(IDLE_SECONDS)
    before = client.cpu_milliseconds()
    time.sleep(WATCHED_SECONDS)
    used, size = client.cpu_milliseconds() - before, client.megabytes("VmRSS")
    client.close()
    print(f"  idle: {size:.0f} MB; target 80: {verdict(size < 80)}")
    print(f"  idle: {used:.0f} ms of CPU in {WATCHED_SECONDS} s; target none: {verdict(used <= 10)}")  # one clock tick


if __name__ == "__main__":
    print("memory")
    edits(sys.argv[1], Path(sys.argv[2]).read_text(encoding="utf-8"))
    rewrites(sys.argv[1])
