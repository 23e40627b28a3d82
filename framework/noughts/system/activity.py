"""Observes how long a process sleeps or blocks.

The time that a process has used is its processor time plus what is observed here. Time that is
neither was spent suspended or waiting for a core, and counts against no limit.
"""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from time import perf_counter

import psutil

LONGEST_TICK = 0.1  # seconds. No more of an interval counts, since the observer was held up too.
STALLED = 0.25  # seconds in which a process that wants a core is sure to get one
TICKS_TO_LIST_CHILDREN = 5  # which is slow
HAS_THREAD_STATES = sys.platform == "linux"  # elsewhere a sleeping process is said to be running
# Linux's letters for running or waiting for a core, waiting for the disk, and stopped.
_NOT_ASLEEP = frozenset("RDTt")


class Activity:
    """Observes the process `pid`, which may be this one, from a thread that is not counted."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._children: dict[psutil.Process, float] = {}  # with their processor times
        self.interval = 0.0  # the seconds that the last observation covered
        self._ticks, self._idle = 0, 0.0
        self.restart(0.0)

    def restart(self, cpu: float) -> None:
        """Begin an interval. `cpu` is the process's processor time."""
        self._cpu = cpu
        self._observed_at = self._ran_at = perf_counter()

    def blocked(self, cpu: float) -> float:
        """Return how long it has slept or blocked since the last call. Call this at every tick.

        While the process waits for a child that is at work, the child's processor time counts.
        """
        now = perf_counter()
        interval, ran = min(now - self._observed_at, LONGEST_TICK), max(0.0, cpu - self._cpu)
        self._observed_at, self._cpu, self.interval = now, cpu, interval
        if ran > interval / 10:
            self._ran_at = now
        if ran > interval * 0.9 or not self._is_asleep(interval, ran):
            return 0.0
        rest, children_ran = interval - ran, self._children_ran()
        if HAS_THREAD_STATES and any("R" in _states(child.pid) for child in self._children):
            return min(rest, children_ran)
        return rest

    def is_held(self) -> bool:
        """Return whether the process is stopped, or is in a wait that nothing can interrupt."""
        return self._process.status() in (
            psutil.STATUS_STOPPED,
            psutil.STATUS_TRACING_STOP,
            psutil.STATUS_DISK_SLEEP,
        )

    def _is_asleep(self, interval: float, ran: float) -> bool:
        if HAS_THREAD_STATES:
            return not _states(self._process.pid) & _NOT_ASLEEP
        # A process that leaves a core idle is not waiting for one.
        idle, self._idle = self._idle, psutil.cpu_times().idle
        had_a_core = interval / 2 < self._idle - idle < LONGEST_TICK * (psutil.cpu_count() or 1)
        is_stalled = self._observed_at > self._ran_at + STALLED
        return ran < interval / 2 and (had_a_core or is_stalled) and not self.is_held()

    def _children_ran(self) -> float:
        """Return the processor time that the process's descendants have used since last asked."""
        before, self._children = self._children, {}
        is_due, self._ticks = self._ticks % TICKS_TO_LIST_CHILDREN == 0, self._ticks + 1
        for child in self._process.children(recursive=True) if is_due else before:
            with suppress(psutil.Error):
                self._children[child] = processor_time(child)
        return sum(cpu - before.get(child, 0.0) for child, cpu in self._children.items())


def processor_time(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _states(pid: int) -> set[str]:
    """Return the state of each of a process's threads on Linux, apart from the calling thread.

    Reading a file releases the interpreter's lock. So a thread of this process that was only
    waiting for that lock is seen as running.
    """
    states = set()
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            if int(thread.name) != threading.get_native_id():
                with suppress(OSError, IndexError):  # the thread may have ended
                    fields = (thread / "stat").read_bytes().rpartition(b")")[2].split()
                    states.add(fields[0].decode())
    return states
