"""A transposition table: what alpha-beta has learnt about positions that it may meet again."""

from math import inf

from noughts import State, note, traced
from noughts_bots.horizon import DepthLimited
from noughts_bots.strict import search_moves

LARGEST = 500_000  # positions


class TranspositionTable:
    """Keeps a low and a high bound for each position. Only where they meet is the value exact."""

    def __init__(self, strict: bool = False) -> None:
        self.strict = strict
        # The ply is part of the key: it decides how far the search looks, and how soon a win is.
        self.bounds: dict[tuple[State, int], tuple[float, float]] = {}

    @traced
    def alpha_beta(self, state: DepthLimited, me: int, alpha: float, beta: float) -> float:
        """Alpha-beta that looks a position up before it searches, and stores what it finds."""
        if state.is_over:
            return state.utility(me)
        key = state.state, state.ply
        low, high = self.bounds.get(key, (-inf, inf))
        if low == high or low >= beta or high <= alpha:
            note("cache", state)
            return low if low >= beta else high

        value = search_moves(state, me, alpha, beta, self.alpha_beta, self.strict)
        if len(self.bounds) < LARGEST:  # a value outside the window is only a bound
            self.bounds[key] = (value if value > alpha else low, value if value < beta else high)
        return value
