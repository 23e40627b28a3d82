"""What the order of moves does to alpha-beta, measured against minimax and the best case."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import cast

from noughts.arena.best_case import BestCase, Level, level_of
from noughts.arena.trace import trace
from noughts.core.errors import TooLarge
from noughts.core.optional import has_score
from noughts.core.proxy import StateProxy
from noughts.core.state import WIN, Move, State
from noughts.core.walks import plies
from noughts.plugins.built_in import ALPHA_BETA
from noughts.search.reference import ReferenceSearch, result_or_estimate
from noughts.search.tree import Node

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
        self.levels, self._has_score = _levels(state), has_score(state)
        self.reference = ReferenceSearch(state.player, self._score)
        self._rows: dict[tuple[int, str, bool], NodeCounts] = {}

    @property
    def deepest(self) -> int:
        return len(self.levels) - 1

    def _score(self, state: State, player: int, depth: float) -> float:
        """Score a leaf as the built-in searches do, with a sooner win above a later one."""
        if state.winner is not None and not self._has_score:
            return (WIN + depth) * state.utility(player)
        return result_or_estimate(state, player, depth)

    def best_case(self, depth: int) -> BestCase:
        return BestCase(self.levels[:depth])

    def row(self, depth: int, order: str, cache: bool) -> NodeCounts:
        if (depth, order, cache) not in self._rows:
            ordered = Ordered(self.state, (), (self, order, depth))
            tree = trace(cast(State, ordered), f"{ALPHA_BETA}:depth={depth},cache={cache}")
            if tree.error:
                raise TooLarge(tree.error)
            minimax = sum(level.nodes for level in self.levels[: depth + 1])
            row = NodeCounts(depth, minimax, tree.nodes, tree.cutoffs, self.best_case(depth).nodes)
            self._rows[depth, order, cache] = row
        return self._rows[depth, order, cache]


def _levels(state: State) -> list[Level]:
    """The levels of the full tree, as far down as is affordable."""
    levels, made = list[Level](), 0
    for paths in islice(plies(state), DEEPEST + 1):
        if sum(level.nodes for level in levels) + paths.total() > MOST_NODES:
            break
        levels.append(level_of(paths))
        if (made := made + sum(len(position.legal_moves) for position in paths)) > MOST_POSITIONS:
            break
    return levels


class Ordered(StateProxy):
    """A state that offers its moves in a chosen order, so that any search can be run with it."""

    __slots__ = ("_moves", "_path", "_plan")

    def __init__(
        self, state: State, path: tuple[str, ...], plan: tuple[OrderExperiment, str, int]
    ) -> None:
        self._path, self._plan = path, plan
        self._moves: list[Move] | None = None

    def play(self, move: Move) -> Ordered:
        state = self._original
        return Ordered(state.play(move), (*self._path, state.notation(move)), self._plan)

    @property
    def legal_moves(self) -> Sequence[Move]:
        if self._moves is None:
            _, order, depth = self._plan
            self._moves = list(self._original.legal_moves)
            if order == "random":
                # Seeded by the path, so that neither the cache nor the depth changes the order.
                random.Random(" ".join(self._path)).shuffle(self._moves)
            elif order != "as given" and len(self._path) < depth:
                self._moves.sort(key=self._rank)
        return self._moves

    def _rank(self, move: Move) -> float:
        (survey, order, depth), state = self._plan, self._original
        if order == "heuristic":
            return -state.play(move).evaluate(state.player)
        value = survey.reference.value(state.play(move), depth - len(self._path) - 1)
        return -value if (order == "best first") == (state.player == survey.state.player) else value


class Following(StateProxy):
    """A state that offers its moves in the order in which a recorded search tried them."""

    __slots__ = ("_node",)

    def __init__(self, state: State, node: Node | None) -> None:
        self._node = node

    def play(self, move: Move) -> Following:
        children = self._node.children if self._node else []
        node = next((child for child in children if child.move == move), None)
        return Following(self._original.play(move), node)

    @property
    def legal_moves(self) -> Sequence[Move]:
        moves, tried = self._original.legal_moves, self._node.followed if self._node else []
        return [*tried, *(move for move in moves if move not in tried)]
