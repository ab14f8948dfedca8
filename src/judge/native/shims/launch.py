"""Runs a Python solution on a large stack, with any file that it opens kept to the run's folder.

Arguments: the solution's copy, and the stack's size in bytes.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
import threading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

real_open = io.open
input_file = ".stdin"
status: object = 0
written: set[str] = set()


def redirected_open(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
    name = "" if isinstance(file, int) or "opener" in options else os.fsdecode(file)
    own = name.replace("\\", "/").rpartition("/")[2]
    is_library = name.endswith(".py") or name.startswith(os.path.dirname(os.__file__))
    if name == "/dev/stdin":
        file = input_file
    elif not own or is_library or name.startswith("/dev/"):
        pass
    elif "r" not in mode or own in written:
        written.add(own)
        file = own
    elif os.path.exists(".read"):
        with real_open(".read", "a", encoding="utf-8", errors="replace") as names:
            names.write(name + "\n")
        file = input_file
    return real_open(file, mode, *rest, **options)


def run(path: str) -> None:
    global status
    with real_open(path, encoding="utf-8") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    module = type(sys)("__main__")
    module.__file__ = path
    sys.modules["__main__"] = module
    try:
        exec(code, module.__dict__)  # noqa: S102
    except SystemExit as request:
        status = request.code
    except BaseException as error:  # noqa: BLE001
        # The first frame is this one.
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        status = 1


def main(work: Callable[[str], None]) -> None:
    path, stack_bytes = sys.argv[1:]
    sys.argv = [path]
    # Last, so that a neighbour called queue.py does not hide the library's.
    sys.path.append(os.path.dirname(path))
    for module in (builtins, io):
        module.__dict__["open"] = redirected_open
    # It only ever changes folder to find its files.
    os.__dict__["chdir"] = lambda path: None
    # Only a new thread's stack can be chosen on every system. Windows allows less than 256 MiB.
    threading.stack_size(min(int(stack_bytes), 255 << 20) if os.name == "nt" else int(stack_bytes))
    thread = threading.Thread(target=work, args=(path,))
    thread.start()
    thread.join()
    raise SystemExit(status)


if __name__ == "__main__":
    # Kept here, as the solution takes its place in sys.modules.
    launcher = sys.modules[__name__]
    main(run)
