"""What the order of moves does to alpha-beta, measured against minimax and the best case."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from math import prod
from typing import cast

from noughts.arena.trace import trace
from noughts.core.errors import TooLarge
from noughts.core.proxy import StateProxy
from noughts.core.state import WIN, Move, State
from noughts.core.walks import plies
from noughts.plugins.built_in import ALPHA_BETA
from noughts.tracing.tree import Node

ORDERS = ("as given", "random", "heuristic", "best first", "worst first")
# So that a change in the lab is answered within seconds:
MOST_POSITIONS = 120_000
MOST_NODES = 600_000
DEEPEST = 12


@dataclass(frozen=True)
class NodeCounts:
    depth: int
    minimax: int
    alpha_beta: int
    cutoffs: int
    best_case: int


class OrderExperiment:
    """The whole tree below a position, as deep as is affordable, with each position made once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.widths = _widths(state)
        self._values: dict[tuple[State, int, int], float] = {}
        self._rows: dict[tuple[int, str, bool], NodeCounts] = {}

    @property
    def deepest(self) -> int:
        return len(self.widths) - 1

    def value(self, state: State, ply: int, depth: int) -> float:
        """Minimax's value for the player at the root, on the scale of the built-in searches."""
        me, key = self.state.player, (state, ply, depth)
        if state.winner is not None:
            return (WIN - ply) * state.utility(me)
        if state.is_over or ply == depth:
            return state.utility(me) if state.is_over else state.evaluate(me)
        if key not in self._values:
            values = (self.value(state.play(move), ply + 1, depth) for move in state.legal_moves)
            self._values[key] = max(values) if state.player == me else min(values)
        return self._values[key]

    def row(self, depth: int, order: str, cache: bool) -> NodeCounts:
        if (depth, order, cache) not in self._rows:
            ordered = Ordered(self.state, 0, (self, order, depth, random.Random(0)))
            tree = trace(cast(State, ordered), f"{ALPHA_BETA}:depth={depth},cache={cache}")
            if tree.error:
                raise TooLarge(tree.error)
            widths = self.widths[: depth + 1]
            row = NodeCounts(depth, sum(widths), tree.nodes, tree.cutoffs, knuth_moore(widths))
            self._rows[depth, order, cache] = row
        return self._rows[depth, order, cache]


def _widths(state: State) -> list[int]:
    """The nodes at each depth of the full tree, as far down as is affordable."""
    widths, made = list[int](), 0
    for paths in islice(plies(state), DEEPEST + 1):
        if sum(widths) + paths.total() > MOST_NODES:
            break
        widths.append(paths.total())
        if (made := made + sum(len(position.legal_moves) for position in paths)) > MOST_POSITIONS:
            break
    return widths


def knuth_moore(widths: Sequence[int]) -> int:
    """The nodes that perfectly ordered alpha-beta visits in an even tree with these level sizes.

    With b moves everywhere, level d adds b^⌈d/2⌉ + b^⌊d/2⌋ − 1 (Knuth and Moore, 1975).
    """
    moves = [below / above for above, below in pairwise(widths)]
    levels = (prod(moves[0:d:2]) + prod(moves[1:d:2]) - 1 for d in range(len(widths)))
    return round(sum(levels))


class Ordered(StateProxy):
    """A state that offers its moves in a chosen order, so that any search can be run with it."""

    __slots__ = ("_moves", "_plan", "_ply")

    def __init__(
        self, state: State, ply: int, plan: tuple[OrderExperiment, str, int, random.Random]
    ) -> None:
        self._original, self._ply, self._plan = state, ply, plan
        self._unread = False
        self._moves: list[Move] | None = None

    def play(self, move: Move) -> Ordered:
        return Ordered(self._original.play(move), self._ply + 1, self._plan)

    @property
    def legal_moves(self) -> Sequence[Move]:
        if self._moves is None:
            self._moves = sorted(self._original.legal_moves, key=self._rank)
        return self._moves

    def _rank(self, move: Move) -> float:
        (survey, order, depth, rng), state = self._plan, self._original
        if order in ("as given", "random") or self._ply >= depth:
            return rng.random() if order == "random" else 0
        if order == "heuristic":
            return -state.play(move).evaluate(state.player)
        value = survey.value(state.play(move), self._ply + 1, depth)
        return -value if (order == "best first") == (state.player == survey.state.player) else value


class Following(StateProxy):
    """A state that offers its moves in the order in which a recorded search tried them."""

    __slots__ = ("_node",)

    def __init__(self, state: State, node: Node | None) -> None:
        self._original, self._node, self._unread = state, node, False

    def play(self, move: Move) -> Following:
        children = self._node.children if self._node else []
        node = next((child for child in children if child.move == move), None)
        return Following(self._original.play(move), node)

    @property
    def legal_moves(self) -> Sequence[Move]:
        moves, tried = self._original.legal_moves, self._node.followed if self._node else []
        return [*tried, *(move for move in moves if move not in tried)]
