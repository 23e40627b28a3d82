"""The clock by which every time limit is kept.

It counts the time in which this process runs, sleeps or blocks. It leaves out the time in which the
process is suspended or waits for a core. Only an observer can tell these apart, so the clock is the
wall clock until `system/stopwatch.py` or a worker process gives it a better source.
"""

import os
from collections.abc import Callable
from time import perf_counter

_source: tuple[Callable[[], float], float] = perf_counter, 0.0  # with what is added to its readings
_at_fork = 0.0


def time_used() -> float:
    """Return the clock's reading in seconds. Only the difference of two readings has a meaning."""
    read, offset = _source
    return read() + offset


def follow(source: Callable[[], float]) -> None:
    """Make the clock go on from its present reading at the pace of `source`."""
    global _source
    _source = source, time_used() - source()


def is_wall_clock() -> bool:
    return _source[0] is perf_counter


def _before_fork() -> None:
    global _at_fork
    _at_fork = time_used()


def _after_fork() -> None:
    """Go on by the wall clock, since nothing observes a process that a bot has forked."""
    global _source
    _source = perf_counter, _at_fork - perf_counter()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_after_fork)
