"""Who plays whom, and from which opening."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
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


def swiss(
    ranked: Sequence[str], met: set[frozenset[str]], rounds_played: Counter[str]
) -> list[Pair]:
    """Pair neighbours in the ranking who have not met. In an odd field, a low one sits out."""
    names = list(ranked)
    if len(names) % 2:
        names.remove(max(reversed(names), key=rounds_played.__getitem__))
    tries = iter(range(20_000))

    def pairings(left: list[str]) -> Iterator[list[Pair]]:
        if not left:
            yield []
            return
        for other in left[1:]:
            if frozenset((left[0], other)) not in met and next(tries, None) is not None:
                rest = [name for name in left[1:] if name != other]
                yield from ([(left[0], other), *pairs] for pairs in pairings(rest))

    return next(pairings(names), None) or list(zip(names[::2], names[1::2], strict=True))
