"""Runs a solution many times in one interpreter, as the command's launcher runs it once."""

from __future__ import annotations

import atexit
import builtins
import contextlib
import gc
import io
import os
import sys
import threading
import traceback
from pathlib import Path
from types import TracebackType

import launch

SOLUTION = "solution.py"
STANDARD = {1: os.dup(1), 2: os.dup(2)}
BUILTINS = dict(vars(builtins))
JUDGES_MODULES = sys.stdlib_module_names - {"msvcrt", "winreg", "winsound"}
missing_modules: list[str] = []


def start_at_once(thread: threading.Thread) -> None:
    """A browser has no threads. A solution starts one only to get a larger stack."""
    with contextlib.suppress(SystemExit):
        thread.run()


def print_error(kind: type[BaseException], error: BaseException, frames: TracebackType | None) -> None:
    if isinstance(error, ModuleNotFoundError) and error.name in JUDGES_MODULES:
        missing_modules.append(str(error.name))
    sys.__excepthook__(kind, error, frames)


def lacked() -> str | None:
    """A module of the standard library that the last run failed for want of."""
    return missing_modules.pop() if missing_modules else None


def take_opened() -> str:
    with launch.real_open(".read", encoding="utf-8") as names:
        read = [f"r {name}" for name in names]
    return "".join(read + [f"w {name}\n" for name in sorted(launch.written)])


def take_written() -> str:
    text = ""
    for name in sorted(launch.written):
        with contextlib.suppress(OSError):
            text += Path(name).read_text(encoding="utf-8", errors="replace")
            Path(name).unlink()
    launch.written.clear()
    return text


def prepare() -> None:
    for name, stand_in in [("start", start_at_once), ("join", lambda *_: None)]:
        setattr(threading.Thread, name, stand_in)
    vars(threading)["stack_size"] = lambda *_: 0
    vars(os)["chdir"] = lambda _: None
    sys.excepthook = print_error
    sys.argv = [SOLUTION]


def syntax_error() -> str | None:
    try:
        compile(Path(SOLUTION).read_text(encoding="utf-8"), SOLUTION, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return "".join(traceback.format_exception_only(error))
    return None


def connect_streams() -> None:
    # The last run may have closed any of them.
    given = os.open(".stdin", os.O_RDONLY)
    if given != 0:
        os.dup2(given, 0)
        os.close(given)
    for descriptor, copy in STANDARD.items():
        os.dup2(copy, descriptor)
    for descriptor, name in enumerate(["stdin", "stdout", "stderr"]):
        mode = "w" if descriptor else "r"
        stream = launch.real_open(descriptor, mode, encoding="utf-8", closefd=False)
        vars(sys).update({name: stream, f"__{name}__": stream})


def end_as_a_process_would() -> None:
    atexit._run_exitfuncs()
    streams = [sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__]
    sys.stdin = sys.stdout = sys.stderr = None
    for stream in filter(None, streams):
        with contextlib.suppress(Exception):
            stream.flush()
    # This closes the files that it left open, which writes what they hold.
    vars(sys.modules["__main__"]).clear()
    gc.collect()


def run() -> int:
    """Returns the exit status."""
    connect_streams()
    # While this exists, any file that is read holds the input.
    launch.real_open(".read", "w").close()
    for module in (builtins, io):
        vars(module)["open"] = launch.redirected_open
    sys.setrecursionlimit(1000)
    launch.status = 0
    launch.run(SOLUTION)
    status = launch.status or 0
    vars(builtins).update(BUILTINS)
    if not isinstance(status, int):
        print(status, file=sys.stderr)
    end_as_a_process_would()
    return status & 0xFF if isinstance(status, int) else 1


prepare()
# What is here now is never garbage, and need not be looked at after each run.
gc.freeze()
