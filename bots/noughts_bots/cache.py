"""A transposition table: what alpha-beta has learnt about positions that it may meet again."""

from math import inf

from noughts import State

LARGEST = 500_000  # positions


class Cache:
    """Keeps a low and a high bound for each position. Only where they meet is the value exact."""

    def __init__(self) -> None:
        # The ply is part of the key: it decides how far the search looks, and how soon a win is.
        self.bounds: dict[tuple[State, int], tuple[float, float]] = {}

    def get(self, state: State, ply: int, alpha: float, beta: float) -> float | None:
        """A value that serves for this window, if one is known."""
        low, high = self.bounds.get((state, ply), (-inf, inf))
        if low == high or low >= beta:
            return low
        return high if high <= alpha else None

    def put(self, state: State, ply: int, value: float, alpha: float, beta: float) -> None:
        """Remember a result. One outside the window that it was searched with is just a bound."""
        if len(self.bounds) < LARGEST:
            low, high = self.bounds.get((state, ply), (-inf, inf))
            self.bounds[state, ply] = (
                value if value > alpha else low,
                value if value < beta else high,
            )
