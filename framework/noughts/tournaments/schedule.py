"""Lists the games that a tournament plays."""

from collections.abc import Sequence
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


def in_playing_order(fixtures: Sequence[Fixture], names: Sequence[str]) -> list[Fixture]:
    """Order the games so that the entries take turns, and early standings mean something."""
    numbers = {name: number for number, name in enumerate(names)}

    def place(fixture: Fixture) -> tuple[int, ...]:
        a, b = sorted(numbers[name] for name in fixture.players)
        # Two blocks meet half against half, which again needs only `BLOCK` processes.
        size = BLOCK if a // BLOCK == b // BLOCK else BLOCK // 2
        # No entry is in two of the pairs that have the same sum.
        return size != BLOCK, a // size, b // size, (a + b) % min(size, len(names))

    return sorted(fixtures, key=place)
