"""Lists the games that a tournament plays."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

BLOCK = 40  # entries in a block; playing block by block needs fewer processes at once
Pair = tuple[str, str]


class Fixture(NamedTuple):
    round: int
    players: Pair  # player 1, then player 2
    number: int  # among the games of this pair in this round

    @property
    def pair(self) -> Pair:
        """Return the players in the order of their first game."""
        first, second = self.players
        return (second, first) if self.number % 2 else (first, second)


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
