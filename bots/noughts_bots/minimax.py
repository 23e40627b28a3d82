"""Minimax: I take the move that is best for me, and expect you to take the one that is worst.

`minimax` searches to the end of the game, and `depth_limited_minimax` is the book's way to stop
sooner. The bot gets the same effect from `horizon.py`, which gives any search a depth limit.
"""

from math import inf

from noughts import Move, State, Turn, traced
from noughts_bots.deepening import decide
from noughts_bots.horizon import Evaluation, refuse_chance


@traced
def minimax(state: State, me: int) -> float:
    """Return the result for player `me` when both sides play their best."""
    if state.is_over:
        return state.utility(me)
    if state.player == me:
        best = -inf
        for move in state.legal_moves:
            value = minimax(state.play(move), me)
            if value > best:
                best = value
    else:
        best = inf
        for move in state.legal_moves:
            value = minimax(state.play(move), me)
            if value < best:
                best = value
    return best


@traced
def depth_limited_minimax(state: State, me: int, depth: int) -> float:
    """Return the value for player `me`, looking `depth` moves ahead and then estimating."""
    if state.is_over:
        return state.utility(me)
    if depth == 0:
        return state.evaluate(me)
    values = [depth_limited_minimax(state.play(move), me, depth - 1) for move in state.legal_moves]
    return max(values) if state.player == me else min(values)


@traced
def minimax_decision(state: State) -> tuple[float, Move]:
    """Return the value for the player to move, and the first move that achieves it."""
    options = [(minimax(state.play(move), state.player), move) for move in state.legal_moves]
    return max(options, key=lambda option: option[0])


def play(
    state: State,
    turn: Turn,
    depth: int | None = None,
    soonest: bool = True,
    evaluate: Evaluation | None = None,
) -> Move:
    """Looks at every line of play, to the end of the game or `depth` moves ahead."""
    return decide(minimax_decision, state, turn, depth, evaluate=evaluate, soonest=soonest)


play.prepare = refuse_chance  # type: ignore[attr-defined]
