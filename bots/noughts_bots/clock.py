"""When a bot must stop thinking."""

from collections.abc import Iterator
from math import inf

from noughts import Turn


def time_to_answer(turn: Turn) -> float:
    """Return the seconds to reserve for ending a search and returning its move."""
    left = turn.seconds_left
    return 0 if left == inf else min(0.012 + left / 20, left / 2)


def count_while_time_lasts(turn: Turn, limit: float) -> Iterator[int]:
    """Yield 0, then 1, 2 and so on below `limit`, for as long as the clock allows."""
    reserve, count = time_to_answer(turn), 0
    while count == 0 or (count < limit and turn.seconds_left > reserve):
        yield count
        count += 1
