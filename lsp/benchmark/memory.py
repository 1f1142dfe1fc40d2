"""Prints the peak memory of `reword lsp` after both kinds of rewrite, on usual sentences and on long ones.

Usage, on Linux: python lsp/benchmark/memory.py PATH_OF_REWORD
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import IO, Any

USUAL = [
    "We will commence the migration subsequent to the audit, and endeavor to rectify any problems promptly.",
    "The old server is kinda slow, so it's gonna take a while to copy all of that stuff back.",
]
CLAUSES = [sentence.rstrip(".").lower() for sentence in USUAL * 3]
LONG = [", and ".join(CLAUSES[:count]).capitalize() + "." for count in (3, 6)]


def send(pipe: IO[bytes], **message: object) -> None:
    body = json.dumps({"jsonrpc": "2.0"} | message).encode()
    pipe.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    pipe.flush()


def reply(pipe: IO[bytes]) -> list[Any]:
    while True:
        length = 0
        while header := pipe.readline().strip():
            if header.lower().startswith(b"content-length"):
                length = int(header.split(b":")[1])
        message = json.loads(pipe.read(length))
        if "method" not in message:
            return list(message["result"])


def main() -> None:
    with subprocess.Popen([sys.argv[1], "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        send(server.stdin, id=0, method="initialize", params={"capabilities": {}})
        reply(server.stdout)
        send(server.stdin, method="initialized", params={})
        for name, sentences in (("usual", USUAL), ("long", LONG)):
            offered = 0
            for i, sentence in enumerate(sentences):
                document = {"uri": f"untitled:{name}{i}", "languageId": "markdown", "version": 1, "text": sentence}
                send(server.stdin, method="textDocument/didOpen", params={"textDocument": document})
                start = {"line": 0, "character": 0}
                context = {"diagnostics": [], "only": ["refactor.rewrite"]}
                params = {"textDocument": document, "range": {"start": start, "end": start}, "context": context}
                send(server.stdin, id=1, method="textDocument/codeAction", params=params)
                offered += len(reply(server.stdout))
            peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
            print(f"{name}: {int(peak) * 1024 / 1e6:.0f} MB at the peak; {offered} rewrites offered")


if __name__ == "__main__":
    main()
