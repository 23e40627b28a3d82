"""Alpha-beta under the other rule for ties: it cuts only when α > β, and searches on at α = β."""

from collections.abc import Callable
from math import inf

from noughts import State, note, traced


@traced
def strict_alpha_beta(state: State, me: int, alpha: float, beta: float) -> float:
    if state.is_over:
        return state.utility(me)
    return search_moves(state, me, alpha, beta, strict_alpha_beta, strict=True)


def search_moves(
    state: State, me: int, alpha: float, beta: float, search: Callable[..., float], strict: bool
) -> float:
    """Do the work of `max_value` or `min_value`, calling `search` for each move."""
    maximising = state.player == me
    value = -inf if maximising else inf
    for move in state.legal_moves:
        reply = search(state.play(move), me, alpha, beta)
        if maximising:
            value, alpha = max(value, reply), max(alpha, reply)
        else:
            value, beta = min(value, reply), min(beta, reply)
        if alpha > beta if strict else alpha >= beta:
            note("cutoff", state)
            break
    return value
