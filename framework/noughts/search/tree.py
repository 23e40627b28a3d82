"""The nodes of a recorded search, and the store that counts them all but keeps only so many."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from types import FrameType
from typing import Any, NamedTuple

from noughts.core.optional import chances
from noughts.core.state import Move, State
from noughts.search.functions import Function
from noughts.search.windows import Window

MOST_KEPT = 50_000


class Place(NamedTuple):
    file: str
    line: int

    @classmethod
    def of(cls, frame: FrameType) -> Place:
        return cls(frame.f_code.co_filename, frame.f_lineno)


@dataclass(slots=True)
class NodeCall:
    """The call that searched a node, with its arguments and result as `plain` data."""

    function: Function
    arguments: dict[str, Any]
    called_from: Place | None
    returned_at: int = 0  # the line, if the call was seen to return
    result: Any = None


class Node:
    """A position that a search visited. Values and windows are MAX's, whoever is to move."""

    # Most nodes leave most of these as they are, so the defaults stay on the class.
    visits = 1
    hidden = 0  # the visits below it that were counted but not kept
    size = 1  # the visits to it and below it
    choices = 0  # how many moves it has, once it has been expanded
    unfinished = False  # the search stopped before it was done here
    evaluated = False
    judged = False  # its result or its cells were read
    scored_at = 0  # the count of visits when its utility was last read
    notes: tuple[tuple[str, dict[str, Any]], ...] = ()
    result: Any = None  # what a traced call returned
    call: NodeCall | None = None
    cut_at: Place | None = None  # where the search noted a cut-off
    horizon: tuple[str, Any] | None = None  # the name and value of a traced call's depth
    window: Window | None = None  # α and β on the way in
    value: float | None = None
    low, high = -inf, inf  # what the value proves: they are equal where it is exact
    total = 0.0  # in Monte Carlo search, the sum of its results for whoever chose it

    def __init__(self, state: State | None, move: Move = None, parent: Node | None = None) -> None:
        self.state = state  # None where a traced function keeps a board of its own
        self.move = move
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.order = 0  # how many visits came before its first
        self.children: list[Node] = []
        self.followed: list[Move] = []

    @property
    def position(self) -> State:
        """The state, for a node that is known to have one."""
        assert self.state is not None
        return self.state

    @property
    def searched_at(self) -> int:
        """When the search went into this node, which may be long after it first read the node."""
        return min((child.order for child in self.children), default=self.order)

    @property
    def player(self) -> int:
        if self.state is None:
            return 3 - self.parent.player if self.parent else 1
        return self.state.player

    @property
    def is_chance(self) -> bool:
        return bool(chances(self.state))

    @property
    def probability(self) -> float | None:
        """The probability of the move that led here, if chance made that move."""
        odds = chances(self.parent.state) if self.parent and self.state is not None else None
        return odds.get(self.move) if odds else None

    @property
    def label(self) -> str:
        """The move that led here, in notation."""
        above = self.parent.state if self.parent else None
        return "" if above is None or self.state is None else above.notation(self.move)

    @property
    def skipped(self) -> list[Move]:
        """The moves that the search left out here, although it searched others."""
        if self.state is None or self.unfinished or len(self.followed) >= self.choices:
            return []
        return [move for move in self.state.legal_moves if move not in self.followed]

    @property
    def path(self) -> list[Node]:
        """The nodes from the root to this one."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def noted(self, event: str) -> bool:
        return any(name == event for name, _ in self.notes)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, depth first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1]


@dataclass(slots=True)
class Counts:
    nodes: int = 0
    pruned: int = 0
    cutoffs: int = 0  # the positions at which some move was pruned


class TreeStore:
    """A growing tree. When the tree is full its deepest levels are dropped, and only counted."""

    def __init__(self, state: State, counts: Counts, keeps_all: bool = False) -> None:
        self.root = Node(state)
        self.counts, self._most = counts, inf if keeps_all else MOST_KEPT
        self.deepest = sys.maxsize  # the last level that is kept
        self._kept = 1
        counts.nodes += 1

    def add(self, parent: Node, state: State | None, move: Move) -> Node:
        node, counts, followed = Node(state, move, parent), self.counts, parent.followed
        node.order = counts.nodes
        counts.nodes += 1
        if state is not None and move not in followed:
            # Every move counts as pruned from when its position is expanded until it is followed.
            if not followed and parent.state is not None:
                parent.choices = len(parent.state.legal_moves)
                counts.pruned += parent.choices
                counts.cutoffs += 1
            followed.append(move)
            counts.pruned -= 1
            counts.cutoffs -= len(followed) == parent.choices
        if self._kept >= self._most and self.deepest > 1:
            self._shed()
        if node.depth <= self.deepest and self._kept < self._most:
            parent.children.append(node)
            self._kept += 1
        else:
            while parent.depth > self.deepest and parent.parent:
                parent = parent.parent
            parent.hidden += 1
        return node

    def abandon(self, node: Node) -> None:
        """Mark a node as unfinished, so that its untried moves do not count as pruned."""
        if not node.unfinished and (left := node.choices - len(node.followed)) > 0:
            self.counts.pruned -= left
            self.counts.cutoffs -= 1
        node.unfinished = True

    def _shed(self) -> None:
        nodes = list(self.root.walk())
        levels = Counter(node.depth for node in nodes)
        self.deepest = max(levels)
        while self._kept > self._most // 2 and self.deepest > 1:
            self._kept -= levels[self.deepest]
            self.deepest -= 1
        for node in nodes:
            if node.depth == self.deepest:
                node.hidden = sum(n.visits + n.hidden for n in node.walk()) - node.visits
                node.children = []
