"""The time and memory that a worker process has used, on any system."""

from contextlib import suppress

from noughts.runners.reaper import reaper

with suppress(ImportError):  # and then `can_isolate` says no, and no worker is started
    import psutil

STALLED = 0.25  # seconds without any processor time


class Usage:
    """`pid` is the interpreter's. On Windows, the process that was started is only its launcher."""

    def __init__(self, pid: int) -> None:
        self.process = psutil.Process(pid)
        self._cpu, self._last_ran = 0.0, 0.0

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def wants_to_run(self, now: float) -> bool:
        """Whether it is running or waiting for a core, and not asleep. Call it at every poll."""
        if (cpu := self.cpu_seconds()) > self._cpu:
            self._cpu, self._last_ran = cpu, now
        if self.process.status() not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
            return False
        # On macOS and Windows every process is said to be running, even the reaper, which sleeps.
        return now < self._last_ran + STALLED or _is_asleep(reaper.pid)

    def own_megabytes(self) -> float:
        return self.process.memory_info().rss / 2**20

    def exceeds(self, megabytes: int) -> bool:
        """With its children. What they share with it is slow to measure, so that comes last."""
        children, room = self.process.children(recursive=True), megabytes - self.own_megabytes()
        if sum(child.memory_info().rss for child in children) / 2**20 <= room:
            return False
        with suppress(psutil.AccessDenied):
            return sum(child.memory_full_info().uss for child in children) / 2**20 > room
        return True


def _is_asleep(pid: int | None) -> bool:
    with suppress(psutil.Error):
        return pid is not None and psutil.Process(pid).status() == psutil.STATUS_SLEEPING
    return False
