"""The least of an editor that the server's benchmarks need."""

import json
import os
import re
import subprocess
import time
from pathlib import Path
from typing import Any


class Client:
    def __init__(self, reword: str) -> None:
        self.server = subprocess.Popen([reword, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.version = 0
        self.request("initialize", {"capabilities": {}})
        self.send(method="initialized", params={})

    def close(self) -> None:
        self.request("shutdown", None)
        self.send(method="exit")
        self.server.wait()

    def send(self, **message: object) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> bytes:
        assert self.server.stdout
        length = 0
        while header := self.server.stdout.readline().strip():
            if header.lower().startswith(b"content-length"):
                length = int(header.split(b":")[1])
        if not length:
            raise SystemExit("the server has ended")
        return self.server.stdout.read(length)

    def request(self, method: str, params: object) -> dict[str, Any]:
        self.send(id=1, method=method, params=params)
        while "method" in (message := json.loads(self.receive())):
            pass
        if "error" in message:
            raise SystemExit(f"{method}: {message['error']['message']}")
        return message["result"] or {}

    def until_diagnostics(self, method: str, params: object) -> float:
        """Returns the milliseconds from a notification to the last byte of the diagnostics that follow it."""
        started = time.perf_counter()
        self.send(method=method, params=params)
        while b'"textDocument/publishDiagnostics"' not in self.receive():
            pass
        return 1000 * (time.perf_counter() - started)

    def open(self, uri: str, text: str) -> float:
        self.version += 1
        document = {"uri": uri, "languageId": "markdown", "version": self.version, "text": text}
        return self.until_diagnostics("textDocument/didOpen", {"textDocument": document})

    def replace(self, uri: str, line: int, start: int, end: int, text: str) -> float:
        self.version += 1
        span = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
        document, change = {"uri": uri, "version": self.version}, {"range": span, "text": text}
        return self.until_diagnostics("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def megabytes(self, field: str) -> float:
        """Reads VmRSS, the resident memory, or VmHWM, its peak."""
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(re.findall(field + r":\s*(\d+)", status)[0]) * 1024 / 1e6

    def cpu_milliseconds(self) -> float:
        user, system = Path(f"/proc/{self.server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def paragraph_lines(text: str) -> list[int]:
    return [number for number, line in enumerate(text.split("\n")) if line[:1].isupper()]


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
