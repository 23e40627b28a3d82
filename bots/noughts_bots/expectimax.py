"""Expectimax: minimax for games with chance, where a position is worth the mean of what may follow.

The book calls it expectiminimax.
"""

from noughts import Move, State, Turn, note, optional, traced
from noughts_bots.deepening import decide
from noughts_bots.horizon import Evaluation, WithChance

LARGEST = 500_000  # positions that are remembered
ROUNDING = 1e-11  # expected values that differ by less than this are equal

Known = dict[tuple[State, int], float]


@traced
def expectimax(state: WithChance, me: int, known: Known) -> float:
    """Return the result that `me` can expect when both sides play their best."""
    if state.is_over:
        return state.utility(me)
    if (key := (state.state, state.ply)) in known:  # without pruning, only the cache saves work
        note("cache", state)
        return known[key]
    values = {move: expectimax(state.play(move), me, known) for move in state.legal_moves}
    if state.chances:
        value = sum(probability * values[move] for move, probability in state.chances.items())
    else:
        value = max(values.values()) if state.player == me else min(values.values())
    if len(known) < LARGEST:
        known[key] = value
    return value


@traced
def expectimax_decision(state: WithChance) -> tuple[float, Move]:
    """Return the value for the player to move, and the first move that achieves it."""
    known: Known = {}
    values = [expectimax(state.play(move), state.player, known) for move in state.legal_moves]
    enough = max(values) - ROUNDING * max(1, abs(max(values)))
    return next(pair for pair in zip(values, state.legal_moves, strict=True) if pair[0] >= enough)


def play(
    state: State, turn: Turn, depth: int | None = None, evaluate: Evaluation | None = None
) -> Move:
    """Minimax that averages over chance. Its `depth` counts the players' moves only."""
    is_small = 0 < len(optional.cells(state)) <= 9
    return decide(expectimax_decision, state, turn, depth, WithChance, evaluate, False, is_small)
