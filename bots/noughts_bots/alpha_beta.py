"""Alpha-beta: minimax that skips the moves that cannot change its answer.

α is the most that MAX is sure of so far on the way from the root, and β the least that MIN is.
`alpha_beta_bot.py` makes a bot of this, with move ordering and a transposition table on top.
"""

from collections.abc import Callable
from math import inf

from noughts import Move, State, note, traced


@traced
def alpha_beta(state: State, me: int, alpha: float, beta: float) -> float:
    """Return minimax's value for `me` if it lies between α and β, and otherwise a bound on it."""
    if state.is_over:
        return state.utility(me)
    if state.player == me:
        return max_value(state, me, alpha, beta)
    return min_value(state, me, alpha, beta)


def max_value(state: State, me: int, alpha: float, beta: float) -> float:
    value = -inf
    for move in state.legal_moves:
        value = max(value, alpha_beta(state.play(move), me, alpha, beta))
        if value >= beta:
            note("cutoff", state)
            break
        alpha = max(alpha, value)
    return value


def min_value(state: State, me: int, alpha: float, beta: float) -> float:
    value = inf
    for move in state.legal_moves:
        value = min(value, alpha_beta(state.play(move), me, alpha, beta))
        if value <= alpha:
            note("cutoff", state)
            break
        beta = min(beta, value)
    return value


@traced
def alpha_beta_decision(
    state: State, alpha: float = -inf, beta: float = inf, search: Callable[..., float] = alpha_beta
) -> tuple[float, Move]:
    """Return the value for the player to move, and the first move that achieves it."""
    choice = None
    for move in state.legal_moves:
        value = search(state.play(move), state.player, alpha, beta)
        if value > alpha:
            alpha, choice = value, move
    return alpha, choice
