"""Stopping Python code that has run for too long, without a process to kill."""

import ctypes
import dis
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from math import inf
from time import sleep
from types import CodeType, FrameType
from typing import Any, TypeVar

from noughts.core.clock import time_used
from noughts.plugins.built_in import is_ours
from noughts.system import browser
from noughts.system.capabilities import has_threads
from noughts.system.stopwatch import OUR_THREAD, observed

Result = TypeVar("Result")
POLL = 0.05  # seconds
_deadlines: list[tuple[Callable[[], float], float]] = []  # in a browser, each with its clock


class Interrupted(BaseException):
    """Like KeyboardInterrupt, it passes through `except Exception`."""


class Timeout(BaseException):
    """The time limit has passed."""


def interrupt(thread: threading.Thread) -> None:
    """Raise `Interrupted` in a thread, as soon as it next runs a line of Python."""
    if thread.is_alive():
        _raiser(thread, Interrupted)()
        _clear_signal()


def _raiser(thread: threading.Thread, error: type[BaseException]) -> Callable[[], object]:
    arguments = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(error)
    return partial(ctypes.pythonapi.PyThreadState_SetAsyncExc, *arguments)


def _clear_signal() -> None:
    """Raise and catch an exception in this thread, after one was sent to a thread that may sleep.

    Until some thread has taken such an exception, Python 3.11 hangs in any function that is being
    traced or profiled. The other thread still gets its exception when it wakes.
    """
    with suppress(Interrupted):
        _raiser(threading.current_thread(), Interrupted)()
        sleep(0)


def call_within(
    seconds: float, function: Callable[[], Result], clock: Callable[[], float] = time_used
) -> Result:
    """Call a function in this thread, and raise `Timeout` inside it if it uses too much time."""
    if seconds == inf:
        return function()
    if has_threads():
        with observed():
            return _with_timer_thread(seconds, function, clock)
    if browser.IS_BROWSER:
        return _with_alarm(seconds, function, clock)
    return _with_trace_function(seconds, function)


def _with_timer_thread(
    seconds: float, function: Callable[[], Result], clock: Callable[[], float]
) -> Result:
    raise_timeout = _raiser(threading.current_thread(), Timeout)
    running, done, deadline = True, threading.Event(), clock() + seconds

    def keep_time() -> None:
        left = seconds
        # It is raised again and again, since a bare `except:` may catch it.
        while not done.wait(min(left, threading.TIMEOUT_MAX) if left > 0 else POLL):
            if (left := deadline - clock()) <= 0 and running:
                raise_timeout()
                _clear_signal()

    try:
        threading.Thread(target=keep_time, name=OUR_THREAD, daemon=True).start()
        return function()
    finally:
        running = False  # which, unlike `done.set`, a timeout cannot interrupt halfway
        done.set()


def _with_alarm(
    seconds: float, function: Callable[[], Result], clock: Callable[[], float]
) -> Result:
    browser.every_moment(_raise_if_late)
    outer = len(_deadlines)
    try:
        _deadlines.append((clock, clock() + seconds))
        return function()
    finally:
        del _deadlines[outer:]


def _raise_if_late() -> None:
    if any(clock() > deadline for clock, deadline in _deadlines):
        raise Timeout


def _with_trace_function(seconds: float, function: Callable[[], Result]) -> Result:
    deadline, previous = time_used() + seconds, sys.gettrace()

    def check(frame: FrameType, event: str, _: object) -> Any:
        if time_used() > deadline:
            raise Timeout
        if event == "call":
            # Tracing lines is slow, and only somebody else's loop may never make a call.
            if is_ours(frame.f_globals.get("__name__") or "") or not (
                loops := _loops(frame.f_code)
            ):
                return None
            frame.f_trace_opcodes = 0 in loops  # `while True: pass` never reaches a new line
        return check

    sys.settrace(check)
    try:
        return function()
    finally:
        sys.settrace(previous)


@lru_cache(maxsize=1000)
def _loops(code: CodeType) -> list[int]:
    """Return the length of each backward jump in a function."""
    jumps = (one for one in dis.get_instructions(code) if one.opcode in dis.hasjrel)
    return [jump.offset - jump.argval for jump in jumps if jump.argval <= jump.offset]


def output_within(seconds: float, process: "subprocess.Popen[str]") -> tuple[str, str]:
    """Return a process's output and errors. Kill it if waiting for it uses too much time."""
    try:
        with observed():
            deadline = time_used() + seconds
            while time_used() < deadline:
                with suppress(subprocess.TimeoutExpired):
                    return process.communicate(timeout=POLL)
        raise subprocess.TimeoutExpired(process.args, seconds)
    finally:
        process.kill()


def call_in_thread(function: Callable[[], Result], give_up: Callable[[], bool]) -> Result:
    """Call a function that may sleep or wait for input, which no time limit can interrupt."""
    if not has_threads():
        return function()
    results: list[Result] = []
    errors: list[BaseException] = []
    finished = threading.Event()  # an interrupted `join` would mark the thread as ended

    def run() -> None:
        try:
            results.append(function())
        except BaseException as error:
            errors.append(error)
        finally:
            finished.set()

    thread = threading.Thread(target=run, name=OUR_THREAD, daemon=True)
    thread.start()
    try:
        while not (finished.wait(POLL) or give_up()):
            pass
    finally:
        if not finished.is_set():
            interrupt(thread)
    if not results:
        raise errors[0] if errors else Timeout
    return results[0]
