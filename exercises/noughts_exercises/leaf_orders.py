"""The exercises that rearrange the textbook's tree: `nothing_pruned` and `most_pruned`."""

from collections import Counter

from noughts import NoughtsError, State, from_leaves, trace
from noughts.checks import Attempt, NotYet, quoted

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
LEAVES, BEST_CASE = 9, 5


def nothing_pruned(attempt: Attempt) -> str:
    if pruned := _leaves_pruned(attempt):
        raise NotYet(f"It still prunes {pruned} of the leaves.")
    return "In the worst order, alpha-beta is just minimax."


def most_pruned(attempt: Attempt) -> str:
    if (read := LEAVES - _leaves_pruned(attempt)) > BEST_CASE:
        raise NotYet(f"It reads {read} leaves.")
    return "3 + 3 − 1 leaves, as Knuth and Moore say."


def _leaves_pruned(attempt: Attempt) -> int:
    leaves = attempt.result()
    shape = f"It returns {quoted(leaves)}. Return three lists of three numbers, as in {TEXTBOOK}."
    try:
        tree = from_leaves(leaves)
    except NoughtsError:
        raise NotYet(shape) from None
    branches = _children(tree)
    if not all(_children(branch) for branch in branches) or any(
        _children(leaf) for branch in branches for leaf in _children(branch)
    ):
        raise NotYet(shape)
    if _contents(tree) != _contents(from_leaves(TEXTBOOK)):
        raise NotYet("Keep the same leaves in each branch, and change only the order.")
    return trace(tree, "alpha-beta").pruned


def _children(state: State) -> list[State]:
    return [state.play(move) for move in state.legal_moves]


def _contents(tree: State) -> Counter[tuple[float, ...]]:
    """The leaves of each branch, in no order."""
    return Counter(
        tuple(sorted(leaf.utility(1) for leaf in _children(branch))) for branch in _children(tree)
    )
