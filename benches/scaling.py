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
from editing import Server
from timing import HERE, Command, build_baseline, peak_megabytes, timed


def rounds(start: str, each: str) -> Callable[[int], str]:
    return lambda count: f"let n = {count}\n{start}\nfor i in 1 to n {{ {each} }}\n"


def entries(first: str, each: str) -> Callable[[int], str]:
    return lambda count: first + "".join(each.format(index) + "\n" for index in range(count))


ADD = "fn add(l, x) { return l + [x] }; let xs = []"
POP = "fn pop(q) { return [q[0], without(q, 0)] }; let q = [0] * n"
# Each once copied or searched the whole list in every round.
LOOPS = {
    "calls that add to a list": rounds(ADD, "xs = add(xs, i)"),
    "items taken from a queue": rounds("let q = [0] * n", "q = without(q, 0)"),
    "items sliced from a queue": rounds("let q = [0] * n", "q = slice(q, 1, len(q))"),
    "additions to a list taken from a map": rounds("let m = [0: []]", "let xs = m[0]; xs += [i]; m[0] = xs"),
    "calls that return an item and the rest": rounds(POP, "let [item, rest] = pop(q); q = rest"),
    "pushes, pops and searches": rounds("let q = []", "if not (i in q) { q += [i, -i]; q = without(q, len(q) - 1) }"),
}
SESSIONS = {
    "entries that add to a list": entries("let xs = []\n", "xs += [{}]"),
    "typed functions": entries("", "fn f{0}() {{ return {0} }}"),
    "typed variables": entries("", "let v{0} = {0}"),
}
# name: (an input of that size, a size, the size with ten times the work)
GROWTH: dict[str, tuple[Callable[[int], str], int, int]] = {
    "lines of script": (make.long_script, 100_000, 1_000_000),
    "moves": (lambda moves: make.rain(Random(1), 50, moves), 100_000, 1_000_000),
    "baskets": (lambda size: make.rain(Random(1), size, 500), 632, 2000),
    "cells of a porous cave": (lambda size: make.porous(Random(1), size, 0.65, 20_000), 632, 2000),
    "cells of a checkerboard": (lambda size: make.cave(make.checkerboard(size), [1]), 1296, 4096),
    **{name: (loop, 200_000, 2_000_000) for name, loop in LOOPS.items()},
}


def wall_seconds(command: Command, status: int) -> float:
    start = time.perf_counter()
    if subprocess.run(command, check=False, stdout=subprocess.DEVNULL).returncode != status:
        sys.exit(f"{command} did not exit with {status}")
    return time.perf_counter() - start


def renaming_seconds(dripstone: str, script: str) -> float:
    server = Server(dripstone)
    server.edit(script)
    start = time.perf_counter()
    server.rename(0, 4, "longer")
    seconds = time.perf_counter() - start
    server.process.kill()
    return seconds


def growth(
    name: str, measure: Callable[[Path], float], workload: Callable[[int], str], sizes: list[int], folder: str
) -> None:
    inputs = [Path(folder, str(size)) for size in sizes]
    for path, size in zip(inputs, sizes):
        path.write_text(workload(size), encoding="utf-8")
    # Other work on the machine only ever adds time, so the least is the truest.
    small, large = (min(measure(path) for _ in range(5)) for path in inputs)
    print(f"10x the {name}: {large / small:.1f}x the time ({large:.2f} s)", flush=True)


def main() -> None:
    dripstone = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        for name, (workload, *sizes) in GROWTH.items():
            growth(name, lambda path: timed([dripstone, "run"], path).cpu_seconds, workload, sizes, folder)
        for name, workload in SESSIONS.items():
            growth(name, lambda path: timed([dripstone, "repl"], path).cpu_seconds, workload, [5_000, 50_000], folder)
            print(f"    {peak_megabytes([dripstone, 'repl'], Path(folder, '50000')):.0f} MB")
        go_on = Path(folder, "continue")
        go_on.write_text(":continue\n")
        growth(
            "`let`s under :continue",
            lambda path: timed([dripstone, "repl", str(path)], go_on).cpu_seconds,
            entries("cave { x }\n", "let v{0} = {0}"),
            [20_000, 200_000],
            folder,
        )
        one_line = entries("let x = 1; print [x", ", x")
        growth(
            "renamed names on one line",
            lambda path: renaming_seconds(dripstone, path.read_text()),
            lambda count: one_line(count).replace("\n", "") + "]",
            [20_000, 200_000],
            folder,
        )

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
