"""Minimax: I take the move that is best for me, and expect you to take the one that is worst."""

from math import inf

from noughts import Move, State, Turn, traced
from noughts_bots.search import Search, decide


@traced
def minimax(state: State, search: Search, ply: int = 0) -> tuple[float, Move]:
    """The value of `state` for the player at the root, and the move that gets it."""
    search.visit()
    if state.is_over or ply == search.depth:
        return search.score(state, ply), None

    maximising = state.player == search.me
    best, best_move = -inf if maximising else inf, None
    for move in state.legal_moves:
        value, _ = minimax(state.play(move), search, ply + 1)
        if value > best if maximising else value < best:
            best, best_move = value, move
    return best, best_move


def play(state: State, turn: Turn, depth: int | None = None) -> Move:
    """Looks at every line of play, to the end of the game or `depth` moves ahead."""
    return decide(minimax, state, turn, depth)
