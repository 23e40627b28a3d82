"""Seeded first moves, so that bots which always choose alike play many different games."""

import random

from noughts.core import solver
from noughts.core.errors import TooLarge
from noughts.core.state import State


def openings(start: State, wanted: int, seed: int) -> list[list[str]]:
    """Different ways to begin, each two moves long unless there are too few of those.

    Where the game can be solved they keep its result, so that no bot is handed a lost game.
    """
    rng, found = random.Random(seed), dict[State, list[str]]()
    solvable = solver.looks_small(start)
    for length in (2, 3, 4):
        for _ in range(20 * wanted + 100):
            state, moves = start, list[str]()
            for _ in range(length):
                try:
                    choices = solver.solve(state).best if solvable else state.legal_moves
                except TooLarge:
                    choices, solvable = state.legal_moves, False
                if (after := state.play(move := rng.choice(choices))).is_over:
                    break
                state, moves = after, [*moves, state.notation(move)]
            found.setdefault(state, moves)
        if len(found) >= wanted:
            break
    return list(found.values())
