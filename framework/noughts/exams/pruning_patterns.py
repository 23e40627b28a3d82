"""Counts the patterns of cutoffs that a shape of tree allows, and builds a tree with any of them.

A pattern is the set of leaves that alpha-beta never reads. A large shape has too many patterns to
list, so they are counted and numbered. A node is split into its first child and the rest, and the
rest is treated as a node with one branch fewer.

No two leaves are equal, so α never equals β and the rule for ties does not matter. All values are
for the player to move, as in negamax.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from random import Random
from typing import Any, NamedTuple

Shape = tuple[int, ...]  # the branches at each level


class Place(IntEnum):
    """Where a node's value lies relative to its window (α, β)."""

    BELOW, INSIDE, ABOVE = -1, 0, 1


class Node(NamedTuple):
    shape: Shape
    has_alpha: bool = False  # false while α is still −∞
    has_beta: bool = False

    @property
    def child(self) -> "Node":
        return Node(self.shape[1:], self.has_beta, self.has_alpha)

    @property
    def rest(self) -> "Node":
        return Node((self.shape[0] - 1, *self.shape[1:]), True, self.has_beta)


class Kind(NamedTuple):
    """All that a parent needs to know about a node's pattern. Each pattern has exactly one kind."""

    unread: int
    places: frozenset[Place]  # where the node's value can lie, given the pattern


class Split(NamedTuple):
    """The kinds of a node's first child and of the rest, and how many patterns they make."""

    child: Kind
    rest: Kind | None  # None if the search of the node ends with this child
    patterns: int


def pattern_counts(shape: Shape) -> dict[int, int]:
    """Return how many patterns there are for each possible number of unread leaves."""
    return {kind.unread: patterns for kind, patterns in _census(Node(shape)).items()}


def tree_for(shape: Shape, unread: int, pattern: int, rng: Random) -> Any:
    """Return a random tree, as nested lists, with this pattern. Patterns are numbered from 0.

    Each leaf is between −1 and 1, and is the value for the player to move at that leaf.
    """
    kind = Kind(unread, frozenset([Place.INSIDE]))  # the root's window is unbounded
    return _build(Node(shape), kind, pattern, Place.INSIDE, Fraction(-1), Fraction(1), rng)[0]


@cache
def _census(node: Node) -> Counter[Kind]:
    """Return how many patterns of each kind the node has."""
    if not node.shape:
        can = {Place.BELOW: node.has_alpha, Place.INSIDE: True, Place.ABOVE: node.has_beta}
        return Counter([Kind(0, frozenset(place for place in Place if can[place]))])
    return Counter({kind: sum(s.patterns for s in own) for kind, own in _splits(node).items()})


@cache
def _splits(node: Node) -> dict[Kind, list[Split]]:
    """Return the ways in which each kind of pattern can arise at an inner node."""
    splits = defaultdict[Kind, list[Split]](list)
    later = _census(node.rest).items() if node.shape[0] > 1 else ()
    for child, count in _census(node.child).items():
        for rest, rest_count in [(None, 1), *later]:
            split = Split(child, rest, count * rest_count)
            unread = child.unread + (rest.unread if rest else prod(node.rest.shape))
            if places := frozenset(max(pair) for pair in _placings(node, split)):
                splits[Kind(unread, places)].append(split)
    return splits


def _placings(node: Node, split: Split) -> Iterator[tuple[Place, Place]]:
    """Yield where the values of the first child and of the rest can lie, as the node sees them."""
    firsts = sorted(Place(-place) for place in split.child.places)
    if split.rest:
        yield from product((p for p in firsts if p != Place.ABOVE), sorted(split.rest.places))
    else:  # only a cutoff ends the search before the last child
        yield from ((p, p) for p in firsts if p == Place.ABOVE or node.shape[0] == 1)


def _build(
    node: Node, kind: Kind, pattern: int, place: Place, alpha: Fraction, beta: Fraction, rng: Random
) -> tuple[Any, Fraction]:
    """Return a tree with this pattern of this kind, and its value, which lies at `place`."""
    if not node.shape:
        ends = Fraction(-1), alpha, beta, Fraction(1)
        value = _between(ends[place + 1], ends[place + 2], rng)
        return value, value
    for split in _splits(node)[kind]:
        if pattern < split.patterns:
            break
        pattern -= split.patterns
    of_rest, of_child = divmod(pattern, _census(node.child)[split.child])
    first, later = rng.choice([pair for pair in _placings(node, split) if max(pair) == place])
    child, value = _build(node.child, split.child, of_child, Place(-first), -beta, -alpha, rng)
    if not split.rest:
        return [child, *_any_tree(node.rest.shape, rng)], -value
    rest, rest_value = _build(node.rest, split.rest, of_rest, later, max(alpha, -value), beta, rng)
    return [child, *rest], max(-value, rest_value)


def _any_tree(shape: Shape, rng: Random) -> Any:
    if not shape:
        return _between(Fraction(-1), Fraction(1), rng)
    return [_any_tree(shape[1:], rng) for _ in range(shape[0])]


def _between(low: Fraction, high: Fraction, rng: Random) -> Fraction:
    return low + (high - low) * Fraction(rng.randrange(1, 2**50), 2**50)
