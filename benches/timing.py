"""Timing whole processes."""

import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
Command = list[str]


@dataclass
class Run:
    cpu_seconds: float
    output: bytes


def timed(command: Command, source: str | Path = os.devnull) -> Run:
    with (
        open(source) as stdin,
        subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process,
    ):
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return Run(max(usage.ru_utime + usage.ru_stime, 1e-4), output)


def speedup(ours: Command, peer: Command, runs: int, source: str | Path = os.devnull) -> float:
    """The median of the peer's time over ours, run in turn. Their outputs must agree."""
    ratios = []
    for _ in range(runs):
        our_run, peer_run = timed(ours, source), timed(peer, source)
        if our_run.output != peer_run.output:
            sys.exit(f"the output of {ours} differs from that of {peer}")
        ratios.append(peer_run.cpu_seconds / our_run.cpu_seconds)
    return statistics.median(ratios)


def peak_megabytes(command: Command, source: str | Path = os.devnull) -> float:
    """Through GNU time, as a child of this process would start with our own peak."""
    with open(source) as stdin:
        said = subprocess.run(["time", "-f", "%M", *command], stdin=stdin, capture_output=True, check=True).stderr
    return int(said.split()[-1]) * 1024 / 1e6


def build_baseline(folder: str) -> str:
    program = f"{folder}/baseline"
    subprocess.run(["g++", "-O2", "-std=c++17", "-o", program, HERE / "baseline.cpp"], check=True)
    return program
