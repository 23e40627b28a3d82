"""Keeping Python in hand while somebody else's code runs: its dice, its collector, its threads."""

import ctypes
import gc
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def seeded(seed: int | str) -> Iterator[None]:
    """Seed the `random` module for a while, so that bots that use it repeat themselves too."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)


@contextmanager
def collector_paused(wanted: bool = True) -> Iterator[None]:
    """Hold off the garbage collector, which walks a growing tree again and again."""
    pause = wanted and gc.isenabled()
    if pause:
        gc.disable()
    try:
        yield
    finally:
        if pause:
            gc.enable()


class Interrupted(BaseException):
    """Like KeyboardInterrupt, it passes through `except Exception`."""


def interrupt(thread: threading.Thread) -> None:
    """Raise `Interrupted` in a thread, as soon as it next runs a line of Python."""
    if thread.ident and thread.is_alive():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident), ctypes.py_object(Interrupted)
        )
