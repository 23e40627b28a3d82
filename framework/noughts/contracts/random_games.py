"""Random moves for testing a variant."""

import random

from noughts.core.state import Move, State


def random_move(state: State, rng: random.Random, lasting: bool) -> Move:
    """Return a random move. With `lasting`, avoid wins, so as to reach full boards and draws."""
    moves = list(state.legal_moves)
    some = rng.sample(moves, min(len(moves), 8 if lasting else 1))
    return next((move for move in some if state.play(move).winner is None), some[0])
