"""Who plays whom, and from which opening."""

import random
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from noughts.core import solver
from noughts.core.errors import TooLarge
from noughts.core.state import State

BLOCK = 40  # entries; pairs are played block by block, so that few processes are needed at once
Pair = tuple[str, str]


class Fixture(NamedTuple):
    round: int
    players: Pair  # player 1, then player 2
    number: int  # among the games of this pair in this round

    @property
    def pair(self) -> Pair:
        """The players as they were in their first game."""
        first, second = self.players
        return (second, first) if self.number % 2 else (first, second)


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


def fixtures(pairs: Sequence[Pair], games: int, round: int = 1) -> list[Fixture]:
    return [
        Fixture(round, (b, a) if number % 2 else (a, b), number)
        for a, b in pairs
        for number in range(games)
    ]


def round_robin(names: Sequence[str]) -> list[Pair]:
    blocks = [names[start : start + BLOCK] for start in range(0, len(names), BLOCK)]
    pairs: list[Pair] = []
    for number, block in enumerate(blocks):
        pairs += combinations(block, 2)
        for other in blocks[number + 1 :]:
            pairs += product(block, other)
    return pairs
