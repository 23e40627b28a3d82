"""What this Python can do. The one in a browser has no threads, no processes and no psutil."""

import os
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.util import find_spec

from noughts.core import optional
from noughts.core.progress import say
from noughts.core.state import State
from noughts.system import resources
from noughts.system.browser import IS_BROWSER

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
NEWEST_PYTHON = "3.14"  # that noughts supports, and so that a student may have written for
IS_OLDER_PYTHON = sys.version_info < tuple(map(int, NEWEST_PYTHON.split(".")))
INLINE = (
    "This Python lacks threads, processes or psutil, so bots run inline, one at a time. "
    "Their memory is not limited, and one that sleeps or crashes cannot be stopped."
)
IN_A_BROWSER = (
    "In a browser, bots have no process of their own. If a cell never ends, choose "
    "Kernel ▸ Restart Kernel: your notebook is kept."
)


@cache
def has_threads() -> bool:
    if IS_BROWSER:  # where clocks are kept all the same, so there is nothing to say
        return False
    try:
        threading.Thread(target=lambda: None).start()
    except RuntimeError:
        return _say_so()
    return True


@cache
def can_isolate() -> bool:
    """Whether a bot can be given a process of its own, and be monitored there."""
    if IS_BROWSER:
        return _say_so()
    try:
        import subprocess

        import psutil

        psutil.Process()
        subprocess.run([sys.executable, "-S", "-c", ""], check=False, capture_output=True)
    except (ImportError, OSError, NotImplementedError) as error:
        with resources.required("start a process"):
            if resources.is_shortage(error):  # it has processes, though not at this moment
                raise
        return _say_so()
    return has_threads()


@cache
def _say_so() -> bool:
    say(IN_A_BROWSER if IS_BROWSER else INLINE)
    return False


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_compile(state: State) -> bool:
    """Whether the compiled searches can play this game here."""
    return optional.suits_kernels(state) and has_numba()


@cache
def has_numba() -> bool:
    with suppress(ImportError):
        return find_spec("numba") is not None
    return False
