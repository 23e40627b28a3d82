"""Detects what this Python can do. A browser's Python has no threads, processes or psutil."""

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
NEWEST_PYTHON = "3.14"  # the newest that noughts supports, and that students may use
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
    if IS_BROWSER:  # time limits still work in a browser, so give no warning
        return False
    try:
        threading.Thread(target=lambda: None).start()
    except RuntimeError:
        return _warn_of_no_isolation()
    return True


@cache
def can_isolate() -> bool:
    """Return whether a bot can run in a monitored process of its own."""
    if IS_BROWSER:
        return _warn_of_no_isolation()
    try:
        import subprocess

        import psutil

        psutil.Process()
        subprocess.run([sys.executable, "-S", "-c", ""], check=False, capture_output=True)
    except (ImportError, OSError, NotImplementedError) as error:
        with resources.required("start a process"):
            # Processes exist, but the machine is short of resources.
            if resources.is_shortage(error):
                raise
        return _warn_of_no_isolation()
    return has_threads()


@cache
def _warn_of_no_isolation() -> bool:
    say(IN_A_BROWSER if IS_BROWSER else INLINE)
    return False


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_compile(state: State) -> bool:
    """Return whether the compiled searches can play this game on this machine."""
    return optional.suits_kernels(state) and has_numba()


def can_ask_engine(state: State) -> bool:
    """Return whether the engine's values are on the scale of the game's results."""
    return can_compile(state) and not optional.has_score(state)


@cache
def has_numba() -> bool:
    with suppress(ImportError):
        return find_spec("numba") is not None
    return False
