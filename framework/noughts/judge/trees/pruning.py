"""Whether a search has read only what some right alpha-beta would, in the order that it chose.

The right one that reads most is fail-hard, and cuts only where α > β. Since its calls return no
value from outside their window, only a leaf can make it cut. Any other right one reads a part of
what it reads.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from noughts.judge.observation import ESTIMATE, MOVES, Observation
from noughts.search.tree_games import TreeNode

DEEPEST_PREVIEW = 2


class Bound(NamedTuple):
    value: float
    path: str = ""  # of the node where a player became sure of it


class MissedCutoff(NamedTuple):
    path: str
    mover: int
    after: str  # the letter of the move that allowed the cut
    value: float  # of that move
    bound: Bound  # the other player's
    searched: str  # the letter of the move that was then searched


@dataclass(frozen=True)
class Preview:
    """How many moves ahead a bot looks to put its moves in order. That is not yet a search."""

    by_result: int
    by_estimate: int
    shows_leaves: bool  # whether the leaves that it searches can be told from those it previews

    @classmethod
    def of(cls, tree: TreeNode, seen: Observation) -> "Preview":
        """From what it reads of a deep tree, off the way to its first leaf, before that leaf."""
        leaves = {path for path, node in tree.walk() if not node.children}
        first = next((n for n, (_, path) in enumerate(seen.reads) if path in leaves), 0)
        way, aside = seen.reads[first][1] if seen.reads else "", {False: 0, True: 0}
        for what, path in seen.reads[:first]:
            ahead = sum(not way.startswith(path[:length]) for length in range(len(path) + 1))
            aside[what == ESTIMATE] = max(aside[what == ESTIMATE], ahead)
        depths = aside[False], max(aside.values())
        scored = {what == ESTIMATE for what, path in seen.reads if path in leaves and what != MOVES}
        return cls(*depths, any(depths[is_estimate] == 0 for is_estimate in scored))

    @property
    def deepens(self) -> bool:
        """In an uneven tree, its earlier passes then read leaves under other windows."""
        return self.by_estimate > DEEPEST_PREVIEW


def first_missed_cutoff(tree: TreeNode, seen: Observation, preview: Preview) -> MissedCutoff | None:
    searched_at = _search_times(tree, seen, preview)

    def missed(node: TreeNode, path: str, alpha: Bound, beta: Bound) -> Iterator[MissedCutoff]:
        branches = node.branches
        order = [letter for letter in branches if path + letter in searched_at]
        order.sort(key=lambda letter: searched_at[path + letter])
        for letter, following in zip(order, [*order[1:], ""], strict=False):
            child, is_max = branches[letter], node.player == 1
            yield from missed(child, path + letter, alpha, beta)
            is_outside = child.value > beta.value if is_max else child.value < alpha.value
            if is_outside and following and not (child.children and preview.shows_leaves):
                bound = beta if is_max else alpha
                yield MissedCutoff(path, node.player, letter, child.value, bound, following)
            inside = Bound(min(max(child.value, alpha.value), beta.value), path)
            if is_max and inside.value > alpha.value:
                alpha = inside
            elif not is_max and inside.value < beta.value:
                beta = inside

    return next(missed(tree, "", Bound(-inf), Bound(inf)), None)


def _search_times(tree: TreeNode, seen: Observation, preview: Preview) -> dict[str, int]:
    """A node's search has begun once a leaf is scored that its parent's preview cannot reach."""
    leaves, times = {path for path, node in tree.walk() if not node.children}, dict[str, int]()
    for time, (what, path) in enumerate(seen.reads):
        if what != MOVES and path in leaves:
            ahead = preview.by_estimate if what == ESTIMATE else preview.by_result
            for length in range(1, len(path) + 1 - min(ahead, DEEPEST_PREVIEW)):
                times.setdefault(path[:length], time)
    return times


def is_proven(tree: TreeNode, seen: Observation) -> bool:
    """Whether its move is best whatever the leaves are that it has not read."""
    scored = {path for what, path in seen.reads if what != MOVES}

    def with_unread(node: TreeNode, path: str, unread: float) -> float:
        below = [with_unread(child, path + m, unread) for m, child in node.branches.items()]
        return node.best(below) if below or path in scored else unread

    sign = 1 if tree.player == 1 else -1
    values = {
        move: sign * with_unread(child, move, sign * (-inf if move == seen.move else inf))
        for move, child in tree.branches.items()
    }
    return values[seen.move or ""] == max(values.values())
