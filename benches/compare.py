#!/usr/bin/env python3
"""Times dripstone beside its peers, in turn, on the same work, and checks that their outputs agree.

Needs g++, and lua5.4 and luajit for their rows. Exits 1 if an output differs or a ratio is under its target.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

import workloads as make
from timing import HERE, build_baseline, speedup

# name: (how many times faster than baseline.cpp, input)
ENGINES: dict[str, tuple[float, Callable[[Random], str]]] = {
    "rain-long": (10, lambda rng: make.rain(rng, 50, 200_000)),
    "rain-wide": (10, lambda rng: make.rain(rng, 1000, 1000)),
    "cave-porous": (50, lambda rng: make.porous(rng, 1000, 0.65, 50_000)),
    "cave-dense": (50, lambda rng: make.porous(rng, 1000, 0.9, 100_000)),
    "cave-table": (10, lambda rng: make.table(rng, 1000)),
    # Shapes that suit words of cells badly. They must only not be slower.
    "cave-comb": (1, lambda rng: make.pelted(rng, make.comb(1000), 5_000)),
    "cave-spiral": (1, lambda rng: make.pelted(rng, make.spiral(1000), 2_000)),
    "cave-tall": (1, lambda rng: make.pelted(rng, ["xx"] * 4096, 20_000)),
    # Mostly start-up.
    "rain-judge": (0.5, lambda rng: make.rain(rng, 50, 100)),
    "cave-judge": (0.5, lambda rng: make.porous(rng, 100, 0.65, 100)),
}
# name: how many times faster than CPython
SCRIPTS: dict[str, float] = {"arithmetic": 3, "calls": 2.5, "lists": 3, "parents": 1, "counts": 1}
# name: (its command, how many times faster than it)
LUAS: dict[str, tuple[list[str], float]] = {"Lua 5.4": (["lua5.4"], 1), "luajit -joff": (["luajit", "-joff"], 0.8)}


def report(name: str, ratio: float, peer: str, target: float) -> bool:
    print(f"{name}: {ratio:.2f}x {peer}" + (f" (target {target}x)" if target else ""), flush=True)
    return ratio >= target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dripstone")
    parser.add_argument("workloads", nargs="*", default=[*ENGINES, *SCRIPTS])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    met = []
    with tempfile.TemporaryDirectory() as folder:
        baseline, source = build_baseline(folder), Path(folder, "input.txt")
        for name in args.workloads:
            if name in ENGINES:
                target, workload = ENGINES[name]
                source.write_text(workload(Random(args.seed)))
                runs = args.runs * (40 if name.endswith("judge") else 1)
                ratio = speedup([args.dripstone, "solve"], [baseline, name.split("-")[0]], runs, source)
                met.append(report(name, ratio, "C++", target))
                continue
            script = HERE / "scripts" / name
            ours = [args.dripstone, "run", f"{script}.drip"]
            met.append(
                report(name, speedup(ours, [sys.executable, f"{script}.py"], args.runs), "CPython", SCRIPTS[name])
            )
            for peer, (command, target) in LUAS.items():
                if shutil.which(command[0]) and script.with_suffix(".lua").exists():
                    met.append(report(name, speedup(ours, [*command, f"{script}.lua"], args.runs), peer, target))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
