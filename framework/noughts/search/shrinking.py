"""Shrinks a tree on which a search fails to the smallest tree on which it still fails."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from noughts.search.reference import ReferenceSearch
from noughts.search.tree_games import TreeGame, TreeNode

MOST_TRIES = 1500


def shrunk(tree: TreeNode, fails: Callable[[TreeNode], bool]) -> TreeNode:
    tries = 0
    while True:
        for smaller in _smaller(tree):
            if (tries := tries + 1) > MOST_TRIES:
                return tree
            if len(smaller.children) > 1 and fails(smaller):
                tree = smaller
                break
        else:
            return _simplest(tree, fails)


def _simplest(tree: TreeNode, fails: Callable[[TreeNode], bool]) -> TreeNode:
    for simplified in _with_max_first, _with_small_scores:
        if fails(other := simplified(tree)):
            tree = other
    return tree


def _with_max_first(tree: TreeNode) -> TreeNode:
    nodes = {node for _, node in tree.walk() if tree.player == 2}
    return _rebuilt(
        tree, {n: replace(n, player=3 - n.player, score=0 - n.score) for n in nodes}.get
    )


def _smaller(tree: TreeNode) -> Iterator[TreeNode]:
    """Yield smaller trees, the largest reductions first. None adds an extra turn."""
    nodes = sorted(dict.fromkeys(node for _, node in tree.walk()), key=lambda node: -node.size)
    yield from (replace(node, score=0) for node in nodes[1:12] if not node.weights)
    reference = ReferenceSearch()
    for node in nodes:
        children = node.children
        is_reply = any(node in above.children and above.player != node.player for above in nodes)
        is_leaf_fair = children and (is_reply or node.weights)
        leaf = TreeNode(node.player, round(reference.value(TreeGame(node))))
        others = [leaf] if is_leaf_fair else []
        if len(children) > 1:
            fewer = (children[:n] + children[n + 1 :] for n in range(len(children)))
            others += [replace(node, children=kept) for kept in fewer]
        others += [
            n
            for child in children
            for n in child.children
            if n.player == node.player and (is_reply or n.children) and not n.weights
        ]
        for other in others:
            yield _rebuilt(tree, {node: other}.get)


def _with_small_scores(tree: TreeNode) -> TreeNode:
    """Return the tree with the smallest whole scores that keep their signs and their order."""
    leaves = {node for _, node in tree.walk() if not node.children}
    sizes = sorted({0, *(abs(leaf.score) for leaf in leaves)})
    ranks = {sign * size: sign * rank for rank, size in enumerate(sizes) for sign in (-1, 1)}
    return _rebuilt(tree, {leaf: replace(leaf, score=ranks[leaf.score]) for leaf in leaves}.get)


def _rebuilt(tree: TreeNode, instead: Callable[[TreeNode], TreeNode | None]) -> TreeNode:
    @cache  # so that transpositions stay
    def copy(node: TreeNode) -> TreeNode:
        node = instead(node) or node
        return replace(node, children=tuple(map(copy, node.children)))

    return copy(tree)
