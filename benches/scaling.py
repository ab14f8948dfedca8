#!/usr/bin/env python3
"""How time grows with the work, and how long a user waits for a search, `stress` or `judge`.

Usage: scaling.py PATH/TO/dripstone. Needs g++.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import workloads as make
from timing import HERE, Command, build_baseline, timed

# name: (an input of that size, a size, the size with ten times the work)
GROWTH: dict[str, tuple[Callable[[int], str], int, int]] = {
    "lines of script": (make.long_script, 100_000, 1_000_000),
    "moves": (lambda moves: make.rain(Random(1), 50, moves), 100_000, 1_000_000),
    "baskets": (lambda size: make.rain(Random(1), size, 500), 632, 2000),
    "cells of a porous cave": (lambda size: make.porous(Random(1), size, 0.65, 20_000), 632, 2000),
    "cells of a checkerboard": (lambda size: make.cave(make.checkerboard(size), [1]), 1296, 4096),
}


def wall_seconds(command: Command, status: int) -> float:
    start = time.perf_counter()
    if subprocess.run(command, check=False, stdout=subprocess.DEVNULL).returncode != status:
        sys.exit(f"{command} did not exit with {status}")
    return time.perf_counter() - start


def main() -> None:
    dripstone = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        for name, (workload, *sizes) in GROWTH.items():
            inputs = [Path(folder, str(size)) for size in sizes]
            for path, size in zip(inputs, sizes):
                path.write_text(workload(size), encoding="utf-8")
            # Other work on the machine only ever adds time, so the least is the truest.
            rounds = [[timed([dripstone, "run"], path).cpu_seconds for path in inputs] for _ in range(5)]
            seconds = [min(column) for column in zip(*rounds)]
            print(f"10x the {name}: {seconds[1] / seconds[0]:.1f}x the time ({seconds[1]:.2f} s)", flush=True)

        search = timed([dripstone, "run", str(HERE / "scripts" / "search.drip")])
        print(f"all {int(search.output)} states of a full 4x5 cave: {search.cpu_seconds:.2f} s")

        wrong = f"{folder}/wrong"
        subprocess.run(["g++", "-O2", "-o", wrong, HERE.parent / "examples/solutions/column-bottoms.cpp"], check=True)
        stress = [dripstone, "stress", "18500", "--"]
        print(f"stress, a wrong solution: {wall_seconds([*stress, wrong], 1):.2f} s")
        right = build_baseline(folder)
        print(f"stress, a right solution: {wall_seconds([*stress, right, 'cave'], 0):.2f} s")
        for problem, puzzle in [("18500", "cave"), ("21610", "rain")]:
            seconds_taken = wall_seconds([dripstone, "judge", problem, "--", right, puzzle], 0)
            print(f"judge {problem}, a right solution: {seconds_taken:.2f} s")
            if seconds_taken > 1:
                sys.exit("judge must give its verdict within 1 s of the build")


if __name__ == "__main__":
    main()
