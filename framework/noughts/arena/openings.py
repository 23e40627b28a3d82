"""Makes seeded random openings, so that deterministic bots play many different games."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import cycle

from noughts.arena.game_loop import GameLoop
from noughts.core import solver
from noughts.core.errors import TooLarge
from noughts.core.optional import chances
from noughts.core.state import State

NO_OPENINGS = "with no random openings, since the protocol cannot set a position"
LONGEST = 8  # moves in an opening
MOST_MISSES = 100  # openings in a row that were not new, before longer ones are tried


def openings(start: State, wanted: int, seed: int) -> list[list[str]]:
    """Return different openings of two moves, or longer ones if there are fewer than `wanted`."""
    maker, found = _Maker(start, seed), dict[State, list[str]]()
    for length in (2, 3, 4):
        for _ in range(20 * wanted + 100):
            loop = maker.opening(length)
            found.setdefault(loop.state, loop.moves)
        if len(found) >= wanted:
            break
    return list(found.values())


def endless_openings(start: State, seed: int) -> Iterator[list[str]]:
    """Yield openings for a match that may be extended. They repeat only when no new one is left."""
    maker, found = _Maker(start, seed), dict[State, list[str]]()
    for length in range(2, LONGEST + 1):
        misses = 0
        while (misses := misses + 1) <= MOST_MISSES:
            if (loop := maker.opening(length)).state not in found:
                found[loop.state], misses = loop.moves, 0
                yield loop.moves
    yield from cycle(found.values())


class _Maker:
    """If the game can be solved, it uses only best moves, so that no bot is handed a lost game."""

    def __init__(self, start: State, seed: int) -> None:
        self._start, self._rng = start, random.Random(seed)
        self._is_solvable = solver.looks_small(start)
        self._best_moves = cache(lambda state: solver.solve(state).best)

    def opening(self, length: int) -> GameLoop:
        loop = GameLoop(self._start)
        for _ in range(length):
            if chances(loop.state):
                loop.let_chance_move(str(self._rng.random()))
            if (state := loop.state).is_over:
                return GameLoop(self._start)
            try:
                choices = self._best_moves(state) if self._is_solvable else state.legal_moves
            except TooLarge:
                choices, self._is_solvable = state.legal_moves, False
            if state.play(move := self._rng.choice(choices)).is_over:
                break
            loop.play(move)
        return loop
