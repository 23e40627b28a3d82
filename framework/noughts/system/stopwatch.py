"""Keeps `time_used` true where no parent process observes this one, and times whole jobs."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from time import perf_counter, process_time, sleep
from typing import TYPE_CHECKING

from noughts.core import clock
from noughts.system.capabilities import can_isolate, has_threads

if TYPE_CHECKING:
    from noughts.system.activity import Activity

OUR_THREAD = "noughts"  # the name of each thread that keeps time
TICK = 0.02  # seconds between observations
RESOLUTION = 0.016  # of the processor time on Windows, in seconds

_blocks: set[object] = set()  # a token for each `observed` block that is open
_lock = threading.Lock()


@contextmanager
def observed() -> Iterator[None]:
    """In this block, `time_used` leaves out suspension and waiting for a core.

    A Python without threads or psutil cannot observe itself, and keeps to the wall clock.
    """
    token = object()
    try:
        with _lock:
            _blocks.add(token)
            if clock.is_wall_clock() and (activity := _activity(os.getpid())):
                _Stopwatch(activity).start()
        yield
    finally:
        _blocks.discard(token)


@cache
def _activity(pid: int) -> "Activity | None":
    with suppress(ImportError):
        from noughts.system.activity import Activity  # psutil is slow to import

        return Activity(pid) if has_threads() else None
    return None


class _Stopwatch:
    """The clock's source for as long as any `observed` block is open.

    It never outruns the wall clock, though several threads may use processor time at once.
    """

    def __init__(self, activity: "Activity") -> None:
        self._activity = activity
        # At the last tick: the reading, the wall time, the processor time, and what it may gain.
        self._last = 0.0, perf_counter(), process_time(), 0.0

    def start(self) -> None:
        self._activity.restart(process_time())
        threading.Thread(target=self._run, name=OUR_THREAD, daemon=True).start()
        clock.follow(self.read)

    def read(self) -> float:
        used, wall, cpu, spare = self._last
        return used + min(process_time() - cpu, perf_counter() - wall + spare)

    def _run(self) -> None:
        try:
            while self._is_wanted():
                self._tick()
        except Exception:  # such as a lack of file handles. A clock must not stand still.
            clock.follow(perf_counter)

    def _is_wanted(self) -> bool:
        sleep(TICK)
        with _lock:
            if _blocks:
                return True
            clock.follow(perf_counter)
            return False

    def _tick(self) -> None:
        used, wall, cpu, spare = self._last
        blocked = self._activity.blocked(process_time())
        wall_now, cpu_now = perf_counter(), process_time()
        most = wall_now - wall + spare
        step = min(cpu_now - cpu + blocked, most)
        self._last = used + step, wall_now, cpu_now, min(most - step, RESOLUTION)


class _Charges(threading.local):
    seconds = 0.0


_charges = _Charges()


def charge(seconds: float) -> None:
    """Add the time that a worker process has used to the job of the thread that asked for it."""
    _charges.seconds += seconds


def job_time() -> float:
    """Return a clock reading for a limit on a whole job, such as one check.

    It counts what this thread has used, and what worker processes have used for this thread.
    """
    return time.thread_time() + _charges.seconds if can_isolate() else clock.time_used()
