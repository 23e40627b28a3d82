"""When a bot must stop thinking."""

from math import inf

from noughts import Turn


def time_to_answer(turn: Turn) -> float:
    """The seconds to keep back for unwinding a search and returning its move."""
    left = turn.seconds_left
    return 0 if left == inf else min(0.012 + left / 20, left / 2)
