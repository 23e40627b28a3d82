"""A transposition table: what alpha-beta has learnt about positions that it may meet again."""

from math import inf

from noughts import State, note, traced
from noughts_bots.horizon import DepthLimited

LARGEST = 500_000  # positions


class TranspositionTable:
    """Keeps a low and a high bound for each position. Only where they meet is the value exact."""

    def __init__(self) -> None:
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

        value = self._search_moves(state, me, alpha, beta)
        if len(self.bounds) < LARGEST:  # a value outside the window is only a bound
            self.bounds[key] = (value if value > alpha else low, value if value < beta else high)
        return value

    def _search_moves(self, state: DepthLimited, me: int, alpha: float, beta: float) -> float:
        """`max_value` and `min_value` in one, with each reply going through the table."""
        maximising = state.player == me
        value = -inf if maximising else inf
        for move in state.legal_moves:
            reply = self.alpha_beta(state.play(move), me, alpha, beta)
            if maximising:
                value, alpha = max(value, reply), max(alpha, reply)
            else:
                value, beta = min(value, reply), min(beta, reply)
            if alpha >= beta:
                note("cutoff", state)
                break
        return value
