"""Makes seeded random openings, so that deterministic bots play many different games."""

import random
from functools import cache

from noughts.arena.game_loop import GameLoop
from noughts.core import solver
from noughts.core.errors import TooLarge
from noughts.core.optional import chances
from noughts.core.state import State


def openings(start: State, wanted: int, seed: int) -> list[list[str]]:
    """Return different openings of two moves, or longer ones if there are fewer than `wanted`.

    If the game can be solved, only best moves are used, so that no bot is handed a lost game.
    """
    rng, found = random.Random(seed), dict[State, list[str]]()
    solvable, best_moves = solver.looks_small(start), cache(lambda one: solver.solve(one).best)
    for length in (2, 3, 4):
        for _ in range(20 * wanted + 100):
            loop = GameLoop(start)
            for _ in range(length):
                if chances(loop.state):
                    loop.let_chance_move(str(rng.random()))
                if (state := loop.state).is_over:
                    loop = GameLoop(start)
                    break
                try:
                    choices = best_moves(state) if solvable else state.legal_moves
                except TooLarge:
                    choices, solvable = state.legal_moves, False
                if state.play(move := rng.choice(choices)).is_over:
                    break
                loop.play(move)
            found.setdefault(loop.state, loop.moves)
        if len(found) >= wanted:
            break
    return list(found.values())
