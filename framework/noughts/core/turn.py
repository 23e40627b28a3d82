"""What a bot is told about the move that it is making."""

import math
import random
from collections.abc import Sequence
from time import perf_counter
from typing import Any

from noughts.core.arguments import positive
from noughts.core.clock import time_used

_MOMENT = 0.001  # seconds for which the wall clock stands in for `time_used`, which is slower


class Turn:
    """What a bot gets for one move, if the bot has a parameter called `turn`.

    `rng` is a seeded `random.Random`. `seconds_left` is the time left for this move, and is
    infinite without a clock. Under a clock for the whole game, `clock_left` is all the time that
    the bot has left, and `seconds_left` is a sensible share of it. `report(value=, nodes=, depth=,
    line=, proven=)` tells noughts what the search found. To call a bot yourself, make a turn with
    `Turn(rng, seconds)`.
    """

    def __init__(
        self,
        rng: random.Random | None = None,
        seconds: float | None = None,
        clock_left: float = math.inf,
    ) -> None:
        seconds = clock_left if seconds is None else seconds
        self._spare = clock_left if clock_left == math.inf else clock_left - seconds
        self.rng = rng or random.Random()
        self.reported: dict[str, Any] = {}
        self._deadline = time_used() + seconds
        self._stale_at, self._lag = -math.inf, 0.0  # the lag is that of `time_used` behind the wall

    @property
    def seconds_left(self) -> float:
        """The time left for this move; infinite with no clock.

        It does not run down while the bot is suspended or is waiting for a core.
        """
        now = perf_counter()
        if now > self._stale_at:
            self._lag = now - time_used()
            self._stale_at = now + _MOMENT
        return max(0.0, self._deadline - now + self._lag)

    @property
    def clock_left(self) -> float:
        """The time left on the game's clock; infinite if the game has no such clock."""
        if self._spare == math.inf:
            return math.inf
        return max(0.0, self._deadline + self._spare - time_used())

    # A bot may send its turn to another process, which shares only the wall clock with this one.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_deadline": self._deadline - time_used() + perf_counter()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._deadline += time_used() - perf_counter()
        self._stale_at = -math.inf

    def report(
        self,
        value: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        line: Sequence[Any] | None = None,
        proven: bool | None = None,
    ) -> None:
        """Say what the position is worth to the player to move, and what finding out took.

        `line` is the moves that the bot expects, its own first.
        """
        facts = {"value": value, "nodes": nodes, "depth": depth, "line": line, "proven": proven}
        self.reported |= {name: _plain(fact) for name, fact in facts.items() if fact is not None}


def _plain(fact: Any) -> Any:
    """NumPy's numbers and arrays, and fractions, as Python's floats, ints and lists."""
    if hasattr(fact, "tolist"):
        return fact.tolist()
    return fact if isinstance(fact, int) or not hasattr(fact, "__float__") else float(fact)


def shortened(turn: Turn, seconds: float | None) -> Turn:
    """Return the same turn with at most `seconds` left."""
    if seconds is None or seconds >= turn.seconds_left:
        return turn
    short = Turn(turn.rng, seconds, turn.clock_left)
    short.reported = turn.reported
    return short


def expire(turn: Turn) -> None:
    """End the turn now, so that a bot that watches its clock stops."""
    turn._deadline = -math.inf


def check_clock(seconds: object) -> None:
    if seconds is not None:
        positive("seconds", seconds)
