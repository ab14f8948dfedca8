#!/usr/bin/env python3
"""What the sandbox adds to the time of a verdict, from the start of the build."""

import statistics
import subprocess
import sys
import time

from timing import HERE, Command

SOLUTIONS = [
    ("rain", "tests/solutions/rain.c"),
    ("2933", "examples/solutions/column-bottoms.cpp"),
    ("rain", "tests/solutions/rain.py"),
    ("rain", "tests/solutions/rain.java"),
]


def seconds_to_verdict(command: Command) -> float:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        verdict = process.stdout.readline()
        seconds = time.perf_counter() - start
        process.stdout.read()
    if not verdict.startswith(b"accepted"):
        sys.exit(f"{command} was not accepted")
    return seconds


def main() -> None:
    for problem, path in SOLUTIONS:
        judge = [sys.argv[1], "judge", problem, str(HERE.parent / path)]
        rounds = [(seconds_to_verdict(judge), seconds_to_verdict([*judge, "--no-sandbox"])) for _ in range(5)]
        confined, free = (statistics.median(column) for column in zip(*rounds))
        print(f"{path}: {confined / free:.2f}x ({confined:.2f} s)", flush=True)


if __name__ == "__main__":
    main()
