"""A clock for the whole game, such as `60+1`."""

from math import isfinite
from typing import NamedTuple

from noughts.core.errors import NoughtsError
from noughts.core.wording import quoted

ClockLike = str | float | None


class TimeControl(NamedTuple):
    total: float  # seconds for each side
    increment: float = 0  # added after each of its moves

    @classmethod
    def read(cls, given: ClockLike) -> "TimeControl | None":
        """Return the clock that a user has written, or None for no clock."""
        if given is None or not (text := str(given).strip()):
            return None
        try:
            control = cls(*map(float, text.split("+", 1)))
        except ValueError:
            control = cls(0)
        if not (control.total > 0 and control.increment >= 0 and isfinite(sum(control))):
            raise NoughtsError(
                f"{quoted(given)} is not a clock. Give the seconds for the whole game, and those "
                "added after each move, as in 60+1."
            )
        return control

    def share_of(self, left: float) -> float:
        """Return the seconds to spend on one move. A player who keeps to this never runs out."""
        return min(left / 20 + 0.8 * self.increment, left / 2)

    def __str__(self) -> str:
        return f"{self.total:g}+{self.increment:g}"
