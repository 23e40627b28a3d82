"""Alpha-beta: minimax that skips the moves that cannot change its answer.

α is the most that MAX is sure of so far on the way from the root, and β the least that MIN is.
"""

from collections.abc import Sequence
from math import inf

from noughts import Move, State, Turn, note, traced
from noughts_bots.search import Search, decide


@traced
def alpha_beta(
    state: State, search: Search, ply: int = 0, alpha: float = -inf, beta: float = inf
) -> tuple[float, Move]:
    """Minimax's value if that lies between α and β, and otherwise a bound on it."""
    search.visit()
    if state.is_over or ply == search.depth:
        return search.score(state, ply), None
    if search.cache and (known := search.cache.get(state, ply, alpha, beta)) is not None:
        note("cache", state)
        return known, None

    window = alpha, beta
    maximising = state.player == search.me
    best, best_move = -inf if maximising else inf, None
    for move in promising_first(state) if search.order else state.legal_moves:
        value, _ = alpha_beta(state.play(move), search, ply + 1, alpha, beta)
        if maximising and value > best:
            best, best_move, alpha = value, move, max(alpha, value)
        if not maximising and value < best:
            best, best_move, beta = value, move, min(beta, value)
        if alpha >= beta:
            note("cutoff", state)
            break

    if search.cache:
        search.cache.put(state, ply, best, *window)
    return best, best_move


def promising_first(state: State) -> Sequence[Move]:
    """A good move, tried early, narrows the window for all the others."""
    mover = state.player
    return sorted(state.legal_moves, key=lambda move: -state.play(move).evaluate(mover))


def play(
    state: State, turn: Turn, depth: int | None = None, order: bool = False, cache: bool = False
) -> Move:
    """Finds minimax's move, but skips the lines that cannot matter."""
    return decide(alpha_beta, state, turn, depth, order, cache)
