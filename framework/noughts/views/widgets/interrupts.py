"""Lets Jupyter's Interrupt button stop bots that run in a thread while the kernel is idle."""

import signal
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import Any
from weakref import WeakMethod

_listeners: list[WeakMethod[Callable[[], None]]] = []


def listen(method: Callable[[], None]) -> None:
    """Call `method` at each interrupt, for as long as its object exists."""
    _listeners.append(WeakMethod(method))
    if threading.current_thread() is threading.main_thread():
        _install()


@cache
def _install() -> None:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    # ipykernel restores this handler after each cell, in order to ignore interrupts between cells.
    if (
        shell
        and getattr(getattr(shell, "kernel", None), "saved_sigint_handler", 0) is signal.SIG_IGN
    ):
        shell.kernel.saved_sigint_handler = _notify
        shell.events.register("post_run_cell", _notify_if_interrupted)


def _notify_if_interrupted(result: Any) -> None:
    if isinstance(result and result.error_in_exec, KeyboardInterrupt):
        _notify()


def _notify(*_: object) -> None:
    for listener in list(_listeners):
        if method := listener():
            method()
        else:
            _listeners.remove(listener)
