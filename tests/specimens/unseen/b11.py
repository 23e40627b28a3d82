from math import inf
from typing import Optional, Tuple


def negamax(state, alpha: float = -inf, beta: float = inf) -> Tuple[float, Optional[str]]:
    """Value for the side to move, and a move that achieves it."""
    if state.is_over:
        return (0 if state.winner is None else -1), None

    top, top_move = -inf, None
    for move in state.legal_moves:
        child_value, _ = negamax(state.play(move), -alpha, -beta)
        if -child_value > top:
            top, top_move = -child_value, move
        alpha = max(alpha, top)
        if alpha >= beta:
            break
    return top, top_move


def choose(state) -> str:
    _, move = negamax(state)
    return move
