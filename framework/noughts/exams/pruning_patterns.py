"""Builds trees of a given shape in which alpha-beta skips an exact number of leaves.

No two leaves are equal, so α never equals β and the rule for ties does not matter. All values are
for the player to move, as in negamax.
"""

from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction
from functools import cache
from math import prod
from random import Random
from typing import Any, NamedTuple

Shape = tuple[int, ...]  # the branches at each level


class Place(IntEnum):
    """Where a node's value lies relative to its window (α, β)."""

    BELOW, INSIDE, ABOVE = -1, 0, 1


class Plan(NamedTuple):
    """A partly searched node, and where its final value must lie."""

    shape: Shape
    place: Place
    has_alpha: bool = False  # false while α is still −∞
    has_beta: bool = False
    searched: int = 0  # the number of children searched
    is_raised: bool = False  # whether a child has raised α


class Choice(NamedTuple):
    """A plan for the next child, and the plan for the rest of its parent."""

    place: Place
    child: Plan
    rest: Plan | None  # None after a cutoff


@cache
def unread_counts(plan: Plan) -> frozenset[int]:
    """Return every number of unread leaves that this plan can lead to."""
    if not plan.shape:
        can = {Place.BELOW: plan.has_alpha, Place.INSIDE: True, Place.ABOVE: plan.has_beta}
        return frozenset([0] if can[plan.place] else [])
    if plan.searched == plan.shape[0]:
        ends = Place.INSIDE if plan.is_raised else Place.BELOW
        return frozenset([0] if plan.place == ends else [])
    return frozenset(own + later for _, own, later in _ways(plan))


def _ways(plan: Plan) -> Iterator[tuple[Choice, int, int]]:
    """Yield each possible choice, with the number of unread leaves in its child and after it."""
    for place in Place:
        child = Plan(plan.shape[1:], Place(-place), plan.has_beta, plan.has_alpha)
        rest = plan._replace(searched=plan.searched + 1)
        if place == Place.ABOVE:
            skipped = (plan.shape[0] - rest.searched) * prod(child.shape)
            choice, counts = Choice(place, child, None), {skipped} if plan.place == place else set()
        else:
            rest = rest._replace(has_alpha=True, is_raised=True) if place == Place.INSIDE else rest
            choice, counts = Choice(place, child, rest), set(unread_counts(rest))
        for own in sorted(unread_counts(child)):
            yield from ((choice, own, later) for later in sorted(counts))


def tree_for(
    plan: Plan, unread: int, rng: Random, alpha: Fraction, beta: Fraction
) -> tuple[Any, Fraction]:
    """Return a random tree that follows the plan, as nested lists, and the tree's value.

    Each leaf is between −1 and 1, and is the value for the player to move at that leaf.
    """
    if not plan.shape:
        ends = Fraction(-1), alpha, beta, Fraction(1)
        value = _between(ends[plan.place + 1], ends[plan.place + 2], rng)
        return value, value
    children, left = [], plan
    while left.searched < plan.shape[0]:
        ways = [way for way in _ways(left) if way[1] + way[2] == unread]
        choice, own, unread = rng.choice(ways)
        child, value = tree_for(choice.child, own, rng, -beta, -alpha)
        children.append(child)
        if choice.rest is None:
            children += [
                _any_tree(plan.shape[1:], rng) for _ in range(len(children), plan.shape[0])
            ]
            break
        alpha, left = -value if choice.place == Place.INSIDE else alpha, choice.rest
    return children, alpha


def _any_tree(shape: Shape, rng: Random) -> Any:
    if not shape:
        return _between(Fraction(-1), Fraction(1), rng)
    return [_any_tree(shape[1:], rng) for _ in range(shape[0])]


def _between(low: Fraction, high: Fraction, rng: Random) -> Fraction:
    return low + (high - low) * Fraction(rng.randrange(1, 2**50), 2**50)
