#!/usr/bin/env python3
"""How soon the language server reports on an edit, and whether its memory grows.

Usage: editing.py PATH/TO/dripstone. Needs Linux.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import workloads as make

URI = "untitled:script.drip"


class Server:
    def __init__(self, dripstone: str) -> None:
        self.process = subprocess.Popen([dripstone, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.version = 0
        self.send({"id": 0, "method": "initialize", "params": {}})
        document = {"uri": URI, "languageId": "drip", "version": 0, "text": ""}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def send(self, message: dict[str, object]) -> None:
        assert self.process.stdin is not None
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout is not None
        length = int(self.process.stdout.readline().split()[1])
        self.process.stdout.readline()
        message: dict[str, Any] = json.loads(self.process.stdout.read(length))
        return message

    def edit(self, text: str) -> float:
        """Replaces the text, and returns the milliseconds until its reports."""
        self.version += 1
        params = {"textDocument": {"uri": URI, "version": self.version}, "contentChanges": [{"text": text}]}
        start = time.perf_counter()
        self.send({"method": "textDocument/didChange", "params": params})
        while self.receive().get("params", {}).get("version") != self.version:
            pass
        return 1000 * (time.perf_counter() - start)

    def rename(self, line: int, character: int, name: str) -> None:
        params = {"textDocument": {"uri": URI}, "position": {"line": line, "character": character}, "newName": name}
        self.send({"id": 1, "method": "textDocument/rename", "params": params})
        while (answer := self.receive()).get("id") != 1:
            pass
        if "error" in answer:
            sys.exit(f"the rename was refused: {answer['error']}")

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text(encoding="utf-8")
        return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6


def main() -> None:
    server = Server(sys.argv[1])
    script = make.long_script(2000)
    slowest = 0.0
    for name, ending in [("right", ""), ("with a mistake", "print nope"), ("endless", "while true {}")]:
        median = statistics.median(server.edit(f"{script}\n{ending}\n# {index}") for index in range(50))
        print(f"reports on 2,000 lines, {name}: {median:.0f} ms", flush=True)
        slowest = max(slowest, median)

    short = make.long_script(100)
    sizes = []
    for index in range(10_000):
        server.edit(f"{short}\nlet name{index} = {'nope' if index % 2 else index}")
        if index % 1000 == 999:
            sizes.append(server.megabytes())
    print(f"memory after 10,000 edits: {sizes[-1] / sizes[0]:.2f}x that after 1,000 ({sizes[-1]:.0f} MB)")
    server.process.kill()
    if slowest > 100 or sizes[-1] > 1.2 * sizes[0]:
        sys.exit("reports must come within 100 ms, and memory must stay flat")


if __name__ == "__main__":
    main()
