"""Finds the values in a recorded tree, and which of them are only bounds."""

from collections.abc import Mapping
from itertools import pairwise
from math import inf
from typing import Any

from noughts.core.chance import expectation, is_equal
from noughts.core.optional import has_stakes
from noughts.core.state import WIN, State
from noughts.core.wording import clipped
from noughts.search.arguments import OPAQUE
from noughts.search.results import value_in, value_key
from noughts.search.tree import Node
from noughts.search.windows import UNKNOWN_VALUE, Bounds, best_bounds


def take_results(nodes: list[Node]) -> None:
    """Find the value in what each call returned."""
    sample = (node for node in nodes[:: 1 + len(nodes) // 2000] if not node.hidden)
    key = value_key([(node.result, [child.result for child in node.children]) for node in sample])
    for node in nodes:
        node.value = value_in(node.result, key)


def score_leaves(nodes: list[Node]) -> None:
    """Give a value to each finished game that was read, and each estimate at the deepest level."""
    me, horizon = nodes[0].player, max(node.depth for node in nodes)
    for node in nodes:
        if node.state is not None and not node.followed:
            if node.state.is_over:
                node.value = node.state.utility(me)
            elif node.evaluated and node.depth == horizon:
                node.value = node.state.evaluate(me)


def settle(nodes: list[Node], maximiser: int, reach: float = inf) -> None:
    """Work out, from the leaves up, whether each value is exact or only a bound.

    A node with no value of its own gets what its children imply. No value exceeds `reach`.
    """
    for node in reversed(nodes):
        node.size = node.visits + node.hidden + sum(child.size for child in node.children)
        low, high = -inf, inf
        if node.children and node.is_chance:
            low, high = _mean_of_children(node)
        elif node.children:
            below = [Bounds(child.low, child.high) for child in node.children]
            if node.unfinished or len(node.followed) < node.choices:
                below.append(UNKNOWN_VALUE)
            low, high = best_bounds(below, node.player == maximiser)
        if node.value is not None:
            low, high = _claimed(node, node.value, low, high)
        elif low >= reach or high <= -reach or low == high:
            node.value = low = high = low if low >= reach else high
        elif low > -inf and (high == inf or (node.player == maximiser and low > -reach)):
            node.value = low
        elif high < inf:
            node.value = high
        node.low, node.high = low, high


def _mean_of_children(node: Node) -> tuple[float, float]:
    children = {child.label: child for child in node.children}.values()
    if node.unfinished or len(children) < node.choices:
        return -inf, inf
    return (
        expectation((child.probability or 0, child.low) for child in children),
        expectation((child.probability or 0, child.high) for child in children),
    )


def _claimed(node: Node, value: float, low: float, high: float) -> tuple[float, float]:
    """Return the bounds that a returned value implies, given its window and its children."""
    if (low == high and is_equal(low, value)) or not (
        node.children or node.hidden or node.noted("cache")
    ):
        return value, value
    if node.window:
        at_most, at_least = value <= node.window.alpha, value >= node.window.beta
    elif node.is_chance:
        return value, value
    elif not low <= value <= high and _was_found_earlier(node, value):
        at_most, at_least = value > high, value < low  # fail-hard: it returned α or β itself
    else:
        at_most, at_least = low < high == value, value == low < high
    return -inf if at_most else value, inf if at_least and not at_most else value


def _was_found_earlier(node: Node, value: float) -> bool:
    """Return whether an earlier move had this value, which could then be α or β."""
    return any(
        sibling.value == value and sibling.order < step.order
        for above, step in pairwise(node.path)
        for sibling in above.children
    )


def negate(nodes: list[Node]) -> None:
    """Convert the nodes' values and windows to the other player's point of view."""
    for node in nodes:
        node.value = node.value and -node.value
        node.window = node.window and node.window.negated()
        node.low, node.high = -node.high, -node.low


def sign(value: float) -> int:
    return (value > 0) - (value < 0)


def written(value: float, game: State) -> str:
    """Return a score as a picture shows it."""
    if abs(value) == inf:
        text = "∞" if value > 0 else "-∞"
    elif 0 <= WIN - abs(value) < 10_000:
        text = f"{'win' if value > 0 else 'loss'} in {round(WIN - abs(value))}"
    else:
        text = f"{float(value) + 0:.{_digits(value, game)}g}"
    return text.replace("-", "−")


def written_value(value: Any, game: State) -> str:
    """Return a `plain` argument or result as text."""
    if type(value) in (int, float):
        return written(value, game)
    if isinstance(value, tuple) and len(value) == 2:  # such as a value and a move
        return f"({written_value(value[0], game)}, {written_value(value[1], game)})"
    return clipped(repr(value).replace(repr(OPAQUE), OPAQUE))


def written_call(name: str, arguments: Mapping[str, Any], game: State) -> str:
    """Return a call as text. A large argument, such as a board or a table, is shown by its name."""
    shown = []
    for parameter, value in arguments.items():
        text = written_value(value, game)
        is_small = type(value) in (int, float) or (
            len(text) < 10 and OPAQUE not in text and value != {}
        )
        shown += [] if parameter == "self" else [f"{parameter}={text}" if is_small else parameter]
    return f"{name}({', '.join(shown)})"


def _digits(value: float, game: State) -> int:
    if has_stakes(game):  # a score shows in full, unless it runs on as a third does
        return 13 if f"{float(value):.11g}" == f"{float(value):.13g}" or abs(value) > 99 else 4
    return 2 if abs(value) < 0.1 else 3 if abs(value) < 99 else 7


def with_bound(node: Node, game: State) -> str:
    """Return a node's value as `3`, `≤ 2` or `≥ 5`, or "" if the node has no value."""
    if node.value is None:
        return ""
    bound = "" if node.low == node.high else "≤ " if node.low < node.value else "≥ "
    return bound + written(node.value, game)
