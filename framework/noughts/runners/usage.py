"""The time and memory that a worker process has used, on any system."""

from contextlib import suppress

from noughts.runners.time_sheet import TimeSheet

with suppress(ImportError):  # and then `can_isolate` says no, and no worker is started
    import psutil

    from noughts.system.activity import Activity, processor_time

LONGEST_HOLD = 10.0  # seconds for which a worker may be stopped while its parent is running
MOST_RESUMED = 2  # times, after which a worker is taken to be stopping itself


class Usage:
    """`pid` is the interpreter's. On Windows, the process that was started is only its launcher."""

    def __init__(self, pid: int, home: str) -> None:
        self.process = psutil.Process(pid)
        self._home, self._activity = home, Activity(pid)
        self._held, self._resumed = 0.0, 0

    def begin_request(self, cpu: float) -> None:
        """`cpu` is the worker's processor time at its last answer."""
        self._activity.restart(cpu)
        self._held = 0.0

    def observe(self) -> float:
        """Return how long the worker has slept or blocked since the last call."""
        blocked = self._activity.blocked(processor_time(self.process))
        if not self._activity.is_held():
            self._held = 0.0
            return blocked
        # A bot can stop its own process, and must not hold up everyone else for ever.
        if self._resumed >= MOST_RESUMED:
            return self._activity.interval
        self._held += self._activity.interval
        if self._held > LONGEST_HOLD:
            self._held, self._resumed = 0.0, self._resumed + 1
            self.process.resume()
        return 0.0

    def seconds(self, blocked: float) -> float:
        """Add `blocked` to the worker's clock, and return what its present step has used."""
        sheet = TimeSheet(self._home)  # anew, so that an idle worker takes no file handle for it
        sheet.add_blocked(blocked)
        return sheet.used(processor_time(self.process))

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
