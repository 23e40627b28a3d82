"""Lays out a tree after Reingold and Tilford, with subtrees as close together as possible."""

from collections.abc import Sequence
from typing import Protocol, Self

Contour = list[tuple[float, float]]  # a subtree's left and right edge on each level


class Branch(Protocol):
    width: float
    x: float

    @property
    def children(self) -> Sequence[Self]: ...


def lay_out(root: Branch, gap: float) -> float:
    """Set `x` to the centre of each branch, and return the width of the tree."""
    contour = _arrange(root, gap)
    left, right = min(edges[0] for edges in contour), max(edges[1] for edges in contour)
    root.x = -left
    waiting = [root]
    for branch in waiting:
        for child in branch.children:
            child.x += branch.x
            waiting.append(child)
    return right - left


def _arrange(branch: Branch, gap: float) -> Contour:
    """Place the children relative to the branch, and return the subtree's contour."""
    below: Contour = []
    for child in branch.children:
        contour = _arrange(child, gap)
        # Cousins stand a little further apart than siblings.
        child.x = max(
            (
                taken[1] - own[0] + gap * (1.8 if level else 1)
                for level, (taken, own) in enumerate(zip(below, contour, strict=False))
            ),
            default=0,
        )
        shifted = [(left + child.x, right + child.x) for left, right in contour]
        shared = [(taken[0], own[1]) for taken, own in zip(below, shifted, strict=False)]
        below = shared + below[len(shared) :] + shifted[len(shared) :]
    middle = (branch.children[0].x + branch.children[-1].x) / 2 if branch.children else 0
    for child in branch.children:
        child.x -= middle
    below = [(left - middle, right - middle) for left, right in below]
    return [(-branch.width / 2, branch.width / 2), *below]
