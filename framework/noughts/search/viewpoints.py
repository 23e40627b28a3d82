"""Whose side a search's numbers are for, found by trying each convention against its tree.

A sign need not change from one ply to the next, since a player may move twice in a row.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from noughts.core.state import Move
from noughts.search.tree import Node
from noughts.search.values import sign
from noughts.search.windows import WIDE, Window

MOST_TRIED = 2000  # nodes, from all over the tree


class Misfits(NamedTuple):
    """How often a tree contradicts a convention, with the strongest evidence first."""

    choices: int
    results: int
    windows: int


@dataclass(frozen=True)
class Convention:
    maximiser: int
    is_negated: Callable[[Node], bool] = lambda _: False  # its numbers are for the other side

    def value(self, node: Node) -> float | None:
        return -node.value if node.value and self.is_negated(node) else node.value

    def window(self, node: Node) -> Window | None:
        if node.window and self.is_negated(node):
            return node.window.negated()
        return node.window

    def misfits(self, nodes: list[Node], played: Move) -> Misfits:
        return Misfits(
            sum(map(self._backs_up_wrongly, nodes)) + self._plays_the_worst(nodes[0], played),
            sum(map(self._scores_for_the_other, nodes)),
            sum(map(self._narrows_the_wrong_end, nodes)),
        )

    def fits(self, node: Node) -> bool:
        return not (self._backs_up_wrongly(node) or self._scores_for_the_other(node))

    def _backs_up_wrongly(self, node: Node) -> bool:
        """A value near the best child's will do, as a search may prefer sooner wins."""
        value, ranked = self.value(node), self._best_first(node)
        if value is None or not ranked:
            return False
        if node.is_chance:
            return not min(ranked) <= value <= max(ranked) and sign(value) not in map(sign, ranked)
        fail_hard = (self.window(node) or WIDE).clamp(ranked[0])
        if value in (ranked[0], fail_hard):
            return False
        return sign(value) != sign(ranked[0]) or value == ranked[-1]

    def _best_first(self, node: Node) -> list[float]:
        values = [value for value in map(self.value, node.children) if value is not None]
        return sorted(values, reverse=node.player == self.maximiser)

    def _plays_the_worst(self, root: Node, played: Move) -> bool:
        ranked = self._best_first(root)
        values = [self.value(c) for c in root.children if c.state is not None and c.move == played]
        return len(set(ranked)) > 1 and values[-1:] == ranked[-1:]

    def _scores_for_the_other(self, node: Node) -> bool:
        value, state = self.value(node), node.state
        if not value or state is None or node.followed:
            return False
        if state.is_over:
            return value * state.utility(self.maximiser) < 0
        return node.evaluated and value == -state.evaluate(self.maximiser)

    def _narrows_the_wrong_end(self, node: Node) -> bool:
        """MAX passes β down as it got it, and MIN α."""
        window = self.window(node)
        if not (window and node.parent) or node.parent.is_chance:
            return False
        kept = 1 if node.parent.player == self.maximiser else 0
        return window[kept] != (self.window(node.parent) or WIDE)[kept]


def convention_of(nodes: list[Node], played: Move) -> Convention:
    """Return the convention that the tree contradicts least. A tie goes to the simplest."""
    me, sample = nodes[0].player, nodes[:: 1 + len(nodes) // MOST_TRIED]
    negations: list[Callable[[Node], bool]] = [
        lambda node: False,  # minimax: for one player throughout
        lambda node: node.player != me,  # negamax: for the player to move
        lambda node: (node.parent or node).player != me,  # for the player who has just moved
    ]
    tried = []
    for is_negated in negations:
        mine, theirs = Convention(me, is_negated), Convention(3 - me, is_negated)
        if not any(own := mine.misfits(sample, played)):
            return mine
        other = theirs.misfits(sample, played)
        # A search that scores for one side and chooses for the other is shown as it is.
        is_theirs = other < own and other.results <= own.results
        tried.append((other, theirs) if is_theirs else (own, mine))
        if not any(tried[-1][0]):
            break
    return min(tried, key=lambda pair: pair[0])[1]
