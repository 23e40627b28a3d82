"""The time that a worker process has used, in a small file that it and its parent both map.

The parent observes how long the worker sleeps, and the worker notes when each step begins. So the
bot's `turn.seconds_left` and the parent's verdict come from the same figures. Neither process has
to be running for the other to read them.
"""

import mmap
from pathlib import Path

NAME = "time"
_FIELDS = _BLOCKED, _BEGAN, _STATEMENT = range(3)  # a double for each


class TimeSheet:
    """`home` is the worker's folder. The file is open for as long as this object is kept."""

    def __init__(self, home: Path | str) -> None:
        with Path(home, NAME).open("r+b") as file:
            self._fields = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")

    @staticmethod
    def create(home: Path | str) -> None:
        Path(home, NAME).write_bytes(bytes(8 * len(_FIELDS)))

    def add_blocked(self, seconds: float) -> None:
        self._fields[_BLOCKED] += seconds

    def reading(self, cpu: float) -> float:
        """Return the worker's clock, given its processor time."""
        return cpu + self._fields[_BLOCKED]

    def begin_step(self, cpu: float, statement: int | None = None) -> None:
        """Note that a request, or a statement of a notebook, begins at this processor time."""
        self._fields[_BEGAN] = self.reading(cpu)
        self._fields[_STATEMENT] = 0 if statement is None else statement + 1

    def allow(self, cpu: float, seconds: float) -> None:
        """Note that the step is over, and that the next `seconds` are free."""
        self._fields[_BEGAN] = self.reading(cpu) + seconds

    def used(self, cpu: float) -> float:
        """Return the time that the present step has used."""
        return self.reading(cpu) - self._fields[_BEGAN]

    @property
    def statement(self) -> int | None:
        """The number of the notebook's statement that this request began last, if any."""
        number = int(self._fields[_STATEMENT])
        return number - 1 if number else None
