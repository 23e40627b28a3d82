"""Minimax: I take the move that is best for me, and expect you to take the one that is worst.

It searches to the end of whatever game it is given. `horizon.py` makes a game end early.
"""

from noughts import Move, State, Turn, traced
from noughts_bots.deepening import decide
from noughts_bots.horizon import Evaluation, refuse_chance


@traced
def minimax(state: State, me: int) -> float:
    """The result for `me` when both sides play their best."""
    if state.is_over:
        return state.utility(me)
    values = [minimax(state.play(move), me) for move in state.legal_moves]
    return max(values) if state.player == me else min(values)


@traced
def minimax_decision(state: State) -> tuple[float, Move]:
    """The value for the player to move, and the first move that gets it."""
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
