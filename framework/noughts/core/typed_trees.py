"""Reads a tree as a teacher types it: numbers, lists, chance nodes and estimates."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import isclose
from numbers import Real
from string import ascii_lowercase
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.wording import clipped, counted, quoted

LARGEST = 10**12  # well short of the scores that mean "win in n"
DEEPEST = 50
BRANCHES = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
TUPLE = (
    "{} is a tuple among lists. It is read as a level of the tree, just as a list is. For an "
    "estimate use noughts.estimate, and for probabilities noughts.chance."
)
SCALED = "The weights of {} add up to {:g}, so they are scaled to add up to 1."


@dataclass(frozen=True)
class TypedNode:
    number: float | None  # for MAX: a leaf's utility, or an inner node's estimate
    children: tuple[TypedNode, ...] = ()
    probabilities: tuple[float, ...] = ()  # of the children, if it is a chance node

    @property
    def has_chance(self) -> bool:
        return bool(self.probabilities) or any(child.has_chance for child in self.children)

    def leaves(self) -> Iterator[float]:
        if not self.children:
            yield self.number or 0
        for child in self.children:
            yield from child.leaves()

    def as_typed(self) -> Any:
        """Return the node as plain data, which `read` accepts."""
        typed: Any = [child.as_typed() for child in self.children]
        if self.probabilities:
            typed = {"chance": typed, "weights": list(self.probabilities)}
        if self.number is None:
            return typed
        return {"estimate": self.number, "children": typed} if self.children else self.number


def chance(children: object, weights: object = None) -> dict[str, Any]:
    """Make a chance node for `from_leaves`.

    Args:
        children: The node's subtrees or leaves.
        weights: A weight for each child. By default, the children are equally likely.
    """
    return dict(_node({"chance": children, "weights": weights}, "chance").as_typed())


def estimate(value: float, children: object) -> dict[str, Any]:
    """Make an inner node with an estimate, for `from_leaves`.

    Args:
        value: The value for MAX that a depth-limited search gets if it stops at this node.
        children: The node's subtrees or leaves.
    """
    return dict(_node({"estimate": value, "children": children}, "estimate").as_typed())


def read(leaves: object) -> TypedNode:
    if isinstance(leaves, str):
        try:
            leaves = ast.literal_eval(leaves.strip().replace("−", "-"))
        except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            raise NoughtsError(
                f"Cannot read {clipped(leaves)!r} as leaves. Write them as [[3, 12], [2, 4]]."
            ) from None
    return _node(leaves, "leaves")


def _node(item: Any, where: str) -> TypedNode:
    match item.tolist() if hasattr(item, "tolist") else item:  # from NumPy
        case {"chance": children, **rest} if rest.keys() <= {"weights"}:
            node = _inner_node(children, where)
            if node.probabilities or node.number is not None:
                raise NoughtsError(f"{where} needs a list of children, as in chance([3, 12]).")
            return replace(node, probabilities=_probabilities(rest.get("weights"), node, where))
        case {"estimate": value, "children": children}:
            return replace(_inner_node(children, where), number=_number(value, where))
        case list() | tuple() | range() as branches:
            return TypedNode(None, _children(branches, where))
        case number:
            return TypedNode(_number(number, where))


def _inner_node(children: object, where: str) -> TypedNode:
    if not (node := _node(children, where)).children:
        raise NoughtsError(f"{where} needs a list of children, not {quoted(children)}.")
    return node


def _children(branches: Any, where: str) -> tuple[TypedNode, ...]:
    if not 0 < len(branches) <= len(BRANCHES):
        raise NoughtsError(f"{where} has {len(branches)} branches; give 1 to {len(BRANCHES)}.")
    if where.count("[") >= DEEPEST:
        raise NoughtsError(f"The tree is over {DEEPEST} levels deep.")
    kinds = [type(item) for item in (branches, *branches)]
    if list in kinds and tuple in kinds:
        place = kinds.index(tuple)
        warnings.warn(TUPLE.format(f"{where}[{place - 1}]" if place else where), stacklevel=1)
    return tuple(_node(item, f"{where}[{n}]") for n, item in enumerate(branches))


def _number(item: Any, where: str) -> float:
    if isinstance(item, bool) or not isinstance(item, Real):
        raise NoughtsError(f"{where} is {quoted(item)}, not a number or a list of them.")
    number = item if isinstance(item, int) else float(item)
    if not abs(number) <= LARGEST:
        raise NoughtsError(f"{where} is {quoted(item)}; a leaf lies within ±{LARGEST:.0e}.")
    return number


def _probabilities(given: object, node: TypedNode, where: str) -> tuple[float, ...]:
    count = len(node.children)
    typed = _node([1] * count if given is None else given, f"{where}'s weights")
    weights = [-1 if one.children else one.number or 0 for one in typed.children]
    if len(weights) != count or min(weights) < 0 or not (total := sum(weights)):
        wanted = f"{counted(count, 'weight')}, with none below 0 and some above"
        raise NoughtsError(f"{where} needs {wanted}, not {quoted(given)}.")
    if isclose(total, 1):
        return tuple(weights)
    if max(weights) < 1 and abs(total - 1) > 0.02:  # they look like probabilities, with a slip
        warnings.warn(SCALED.format(where, total), stacklevel=1)
    return tuple(weight / total for weight in weights)
