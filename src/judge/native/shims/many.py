"""Runs a Python solution once for each job on standard input, all in this process.

`repair/jobs.rs` describes the jobs and the reports. The arguments are those of launch.py.
"""

from __future__ import annotations

import builtins
import os
import sys
import threading
from contextlib import suppress

import launch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

fuel = 0
ticks = 0
stuck = 0
entered: dict[int, int] = {}
reached: set[int] = set()


class OutOfFuel(BaseException):
    pass


def enter(loop: int) -> None:
    entered[loop] = ticks


def tick(body: int) -> None:
    global ticks, stuck
    ticks += 1
    reached.add(body)
    if ticks > fuel:
        if not stuck and ticks - entered.get(body, ticks) > fuel // 2:
            stuck = body
        if stuck or ticks > 2 * fuel:
            raise OutOfFuel


def succeeds(code: CodeType, path: str) -> bool:
    module = type(sys)("__main__")
    module.__file__ = path
    sys.modules["__main__"] = module
    descriptor = os.open(launch.input_file, os.O_RDONLY)
    if descriptor != 0:
        os.dup2(descriptor, 0)
        os.close(descriptor)
    sys.stdin = launch.real_open(0, encoding="utf-8", closefd=False)
    sys.stdout = launch.real_open(1, "w", encoding="utf-8", closefd=False)
    sys.setrecursionlimit(1000)
    threads = set(threading.enumerate())
    try:
        exec(code, module.__dict__)  # noqa: S102
        for thread in set(threading.enumerate()) - threads:
            thread.join()
    except SystemExit as request:
        return not request.code
    except BaseException:  # noqa: BLE001
        return False
    finally:
        # This closes, and so flushes, any file that the solution opened.
        module.__dict__.clear()
        with suppress(ValueError, OSError):
            sys.stdout.flush()
    return True


def serve(path: str) -> None:
    global fuel, ticks, stuck
    builtins.__dict__.update(dripstone_enter=enter, dripstone_tick=tick)
    output = os.dup(1)
    codes: dict[int, CodeType | None] = {}
    with launch.real_open(".stdin", "rb") as jobs:
        for _ in range(int(jobs.readline())):
            jobs.readline()
        for index, header in enumerate(jobs):
            edit, fuel, input_length, source_length = map(int, header.split())
            if input_length:
                launch.input_file = f".input{index}"
                with launch.real_open(launch.input_file, "wb") as file:
                    file.write(jobs.read(input_length))
            if source_length:
                codes[edit] = None
                with suppress(SyntaxError, RecursionError):
                    codes[edit] = compile(jobs.read(source_length).decode(), path, "exec", dont_inherit=True)
            ticks = stuck = 0
            entered.clear()
            reached.clear()
            code = codes[edit]
            has_failed = code is None or not succeeds(code, path) or ticks > fuel
            os.dup2(output, 1)
            numbers = " ".join(map(str, [int(has_failed), ticks, stuck, *reached]))
            os.write(1, f"\n@dripstone {numbers}\n".encode())


if __name__ == "__main__":
    # Kept here, as the solution takes its place in sys.modules.
    launcher = sys.modules[__name__]
    launch.main(serve)
