#!/usr/bin/env python3
"""Times dripstone beside an earlier build of itself, and measures its memory on very long scripts.

Usage: reading.py PATH/TO/dripstone PATH/TO/earlier. Needs GNU time. Exits 1 if a target is missed.
"""

import sys
import tempfile
from pathlib import Path
from random import Random

import workloads as make
from compare import report
from timing import HERE, peak_megabytes, timed

LINES = 1_000_000
# "No slower", less what two runs of one build differ by.
LEVEL = 0.95


def within(name: str, megabytes: float, most: int) -> bool:
    print(f"{name}: {megabytes:.0f} MB (at most {most} MB)", flush=True)
    return megabytes <= most


def main() -> None:
    ours, earlier = sys.argv[1:3]

    def beside_earlier(name: str, command: str, source: Path, runs: int, target: float) -> bool:
        rounds = [[timed([build, command], source) for build in (ours, earlier)] for _ in range(runs)]
        if len({run.output for pair in rounds for run in pair}) > 1:
            sys.exit(f"the outputs of {name} differ")
        # Other work on the machine only ever adds time, so the least is the truest.
        our_time, earlier_time = (min(run.cpu_seconds for run in column) for column in zip(*rounds))
        return report(name, earlier_time / our_time, "the earlier build", target)

    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source")
        lines = make.long_script(LINES)
        source.write_text(lines, encoding="utf-8")
        met = [
            beside_earlier("a million lines", "run", source, 3, 2),
            within("a million lines", peak_megabytes([ours, "run", str(source)]), 400),
        ]
        source.write_text(f"if true {{\n{lines}}}\n", encoding="utf-8")
        met.append(within("in one block", peak_megabytes([ours, "run", str(source)]), 1500))
        for name in ["arithmetic", "calls", "lists"]:
            met.append(beside_earlier(name, "run", HERE / "scripts" / f"{name}.drip", 25, LEVEL))
        for name, text in [("rain", make.rain(Random(1), 50, 100)), ("cave", make.porous(Random(1), 100, 0.65, 100))]:
            source.write_text(text)
            met.append(beside_earlier(f"solve, {name}", "solve", source, 200, LEVEL))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
