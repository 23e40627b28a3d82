"""A right search to set beside a bot's own, with the moves in the same order."""

from typing import cast

from noughts.arena.comparison import Divergence
from noughts.arena.move_orders import Following
from noughts.arena.trace import trace
from noughts.core.optional import has_chance
from noughts.core.state import State
from noughts.core.walks import minimax_size
from noughts.judge.positions.node_counts import SMALL_TREE
from noughts.plugins.built_in import ALPHA_BETA, EXPECTIMAX, MINIMAX
from noughts.search.trace import Trace
from noughts.search.tree import Node


def right_search(theirs: Trace, bot: str = ALPHA_BETA, depth: int | None = None) -> Trace:
    bot = EXPECTIMAX if has_chance(theirs.state) else bot
    tree = trace(cast(State, Following(theirs.state, theirs.root)), f"{bot}:depth={depth or 200}")
    tree.bot = bot
    return tree


def beside_right(
    theirs: Trace, wrong: Node, bot: str = ALPHA_BETA, depth: int | None = None
) -> tuple[tuple[Trace, Trace], Divergence]:
    """Return both trees, and the wrong call's node in each. Minimax is used if it is pruned."""
    right = right_search(theirs, bot, depth)
    if (node := _nearest(right, wrong)).depth < wrong.depth and minimax_size(
        theirs.state, SMALL_TREE
    ):
        node = _nearest(right := right_search(theirs, MINIMAX, depth), wrong)
    reason = f"The tree of {theirs.bot} shows the values that its code returned."
    return (theirs, right), Divergence((wrong, node), reason, is_wrong_call=True)


def _nearest(tree: Trace, other: Node) -> Node:
    node = tree.root
    for step in other.path[1:]:
        if not (found := [child for child in node.children if child.move == step.move]):
            break
        node = found[-1]
    return node
