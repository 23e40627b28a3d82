"""Stopping a thread that is running somebody else's code."""

import ctypes
import threading


class Interrupted(BaseException):
    """Like KeyboardInterrupt, it passes through `except Exception`."""


def interrupt(thread: threading.Thread) -> None:
    """Raise `Interrupted` in a thread, as soon as it next runs a line of Python."""
    if thread.ident and thread.is_alive():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident), ctypes.py_object(Interrupted)
        )
