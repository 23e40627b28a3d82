"""Whether a search has read only what some right alpha-beta would, in the order that it chose.

The right one that reads most is fail-hard, and cuts only where α > β. Since its calls return no
value from outside their window, only a leaf can make it cut. Any other right one reads a part of
what it reads.
"""

from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain

from noughts.judge.observation import ESTIMATE, MOVES, Observation
from noughts.search.reference import MissedCutoff, ReferenceSearch
from noughts.search.tree import Node
from noughts.search.tree_games import TreeGame, TreeNode

DEEPEST_PREVIEW = 2


@dataclass(frozen=True)
class Preview:
    """How many moves ahead a bot looks to put its moves in order. That is not yet a search."""

    by_result: int
    by_estimate: int
    shows_leaves: bool  # whether the leaves that it searches can be told from those it previews

    @classmethod
    def of(cls, tree: TreeNode, seen: Observation) -> "Preview":
        """Measure the preview by what the bot reads off its path before it reaches a leaf."""
        leaves = tree.leaf_paths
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
        """Whether the bot deepens iteratively. Its early passes then read leaves too."""
        return self.by_estimate > DEEPEST_PREVIEW


def first_missed_cutoff(
    game: TreeGame, seen: Observation, preview: Preview, root_window: bool
) -> MissedCutoff | None:
    """Without `root_window`, each of the root's moves may begin with a fresh window."""
    if preview.deepens and len(set(map(len, game.node.leaf_paths))) > 1:
        return None
    tree, reference = _searched_tree(game, seen, preview), ReferenceSearch()

    def first_below(tops: list[Node]) -> MissedCutoff | None:
        replay = partial(reference.missed_cutoffs, only_after_leaves=preview.shows_leaves)
        return next(chain.from_iterable(map(replay, tops)), None)

    # Either convention can read more than the other, because the root's α hides a lower value.
    missed = first_below([tree])
    return missed if root_window or not missed else first_below(tree.children)


def _searched_tree(game: TreeGame, seen: Observation, preview: Preview) -> Node:
    """Return the nodes that the bot searched, in its order, without those that it only previewed.

    The search of a node has begun once a leaf is scored that its parent's preview cannot reach.
    """
    leaves, nodes = game.node.leaf_paths, {"": Node(game)}
    for what, path in seen.reads:
        if what != MOVES and path in leaves:
            ahead = preview.by_estimate if what == ESTIMATE else preview.by_result
            for length in range(1, len(path) + 1 - min(ahead, DEEPEST_PREVIEW)):
                if (way := path[:length]) not in nodes:
                    parent, move = nodes[way[:-1]], way[-1]
                    nodes[way] = Node(parent.position.play(move), move, parent)
                    parent.children.append(nodes[way])
    return nodes[""]


def is_proven(game: TreeGame, seen: Observation) -> bool:
    """Return whether the bot's move is best, whatever the unread leaves are worth."""
    scored = {path for what, path in seen.reads if what != MOVES}
    ways = (path for path in scored if path in game.node.leaf_paths)
    read = {game}
    for path in ways:
        read.update(accumulate(path, TreeGame.play, initial=game))
    reference = ReferenceSearch(game.player)
    bounds = {move: reference.bounds(game.play(move), read) for move in game.legal_moves}
    played = bounds.pop(seen.move or "")
    return all(other.high <= played.low for other in bounds.values())
