"""The shape of a game tree, and the fewest nodes that alpha-beta could visit in one like it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import prod

from noughts.core.state import State


@dataclass(frozen=True)
class Level:
    """The nodes at one depth of the full tree."""

    nodes: int
    unfinished: int
    moves: int  # of all its nodes together
    is_even: bool  # every unfinished node has as many moves as any other
    players: frozenset[int]  # who is to move


def level_of(paths: Counter[State]) -> Level:
    """From the positions at one depth, with how many paths lead to each."""
    choices = {state: len(state.legal_moves) for state in paths if not state.is_over}
    return Level(
        nodes=paths.total(),
        unfinished=sum(paths[state] for state in choices),
        moves=sum(paths[state] * moves for state, moves in choices.items()),
        is_even=len(set(choices.values())) <= 1,
        players=frozenset(state.player for state in choices),
    )


def knuth_moore(branching: Sequence[float]) -> int:
    """The nodes that perfectly ordered alpha-beta visits, given the moves at each ply.

    With b moves everywhere, level d adds b^⌈d/2⌉ + b^⌊d/2⌋ − 1 (Knuth and Moore, 1975).
    """
    depths = range(len(branching) + 1)
    return round(sum(prod(branching[0:d:2]) + prod(branching[1:d:2]) - 1 for d in depths))


@dataclass(frozen=True)
class BestCase:
    """Knuth and Moore's count for a search that expands these levels."""

    levels: Sequence[Level]

    @property
    def branching(self) -> list[float]:
        """The mean number of moves at each ply. A finished game has none."""
        return [level.moves / level.nodes for level in self.levels]

    @property
    def nodes(self) -> int:
        return knuth_moore(self.branching)

    @property
    def nodes_if_no_game_ended(self) -> int:
        return knuth_moore([level.moves / level.unfinished for level in self.levels])

    @property
    def broken_assumptions(self) -> list[str]:
        """How this tree differs from those for which the count is a true minimum."""
        levels = self.levels
        found = {
            "some games end early": any(level.unfinished < level.nodes for level in levels),
            "positions at one ply differ in their number of moves": any(
                not level.is_even for level in levels
            ),
            "a player can move twice in a row": any(
                above.players & below.players for above, below in pairwise(levels)
            ),
        }
        return [difference for difference, holds in found.items() if holds]
