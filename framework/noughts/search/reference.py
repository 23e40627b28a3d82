"""The reference search, which every check, picture and explanation compares a search with.

It answers three questions about any game tree:

- What is the minimax value of a position?
- Which bounds on that value follow from the positions that a search read?
- Where could alpha-beta have stopped, with the moves in the order that a search chose?
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from math import inf
from typing import NamedTuple

from noughts.core.chance import expectation
from noughts.core.optional import chances
from noughts.core.state import Move, State
from noughts.search.tree import Node
from noughts.search.windows import WIDE, Bounds, Window

LeafScore = Callable[[State, int, float], float]  # of a position, a player and the depth left


def result_or_estimate(state: State, player: int, depth: float) -> float:
    return state.utility(player) if state.is_over else state.evaluate(player)


class MissedCutoff(NamedTuple):
    """A move that was searched although an earlier move had closed the window."""

    node: Node  # where the search should have stopped
    searched: Node  # the child that it went on to
    value: float  # of the move that closed the window
    bound: float  # what the other player was already sure of
    source: Node  # where the other player became sure of it

    @property
    def is_deep(self) -> bool:
        """Whether the bound comes from further up than the parent."""
        return self.source is not self.node.parent


class ReferenceSearch:
    """Plain minimax with a cache. Every value is for the `maximiser`."""

    def __init__(self, maximiser: int = 1, score: LeafScore = result_or_estimate) -> None:
        self.maximiser, self._score = maximiser, score
        self._values: dict[tuple[State, float], float] = {}

    def value(self, state: State, depth: float = inf) -> float:
        """Return the minimax value of a position, looking at most `depth` moves ahead."""
        if depth <= 0 or state.is_over:
            return self._score(state, self.maximiser, depth)
        if (state, depth) not in self._values:
            self._values[state, depth] = self._back_up(state, self.move_values(state, depth))
        return self._values[state, depth]

    def move_values(self, state: State, depth: float = inf) -> dict[Move, float]:
        return {move: self.value(state.play(move), depth - 1) for move in state.legal_moves}

    def _back_up(self, state: State, values: dict[Move, float]) -> float:
        if odds := chances(state):
            return expectation((odds[move], values[move]) for move in odds)
        best = max if state.player == self.maximiser else min
        return best(values.values())

    def bounds(self, start: State, read: Container[object], reach: float = inf) -> Bounds:
        """Return the least and the most that `start` can be worth, given the positions `read`.

        A position that was not read may have any value from `-reach` to `reach`.
        """

        @cache
        def bounds_of(state: State) -> Bounds:
            if state not in read:
                return Bounds(-reach, reach)
            if state.is_over:
                return Bounds(self.value(state), self.value(state))
            below = {move: bounds_of(state.play(move)) for move in state.legal_moves}
            low = self._back_up(state, {move: below[move].low for move in below})
            high = self._back_up(state, {move: below[move].high for move in below})
            return Bounds(low, high)

        return bounds_of(start)

    def missed_cutoffs(
        self,
        root: Node,
        searched: Callable[[Node], Iterable[Node]] = lambda node: node.children,
        *,
        at_ties: bool = False,
        only_after_leaves: bool = False,
    ) -> Iterator[MissedCutoff]:
        """Replay fail-hard alpha-beta on a recorded tree, and yield each move that it prunes.

        `searched` gives the children of a node that count as searched, in the search's order.
        A cutoff is due when α > β, and with `at_ties` also when α = β. With `only_after_leaves`,
        only the value of a finished game causes a cutoff.
        """

        def replay(node: Node, window: Window, sources: dict[bool, Node]) -> Iterator[MissedCutoff]:
            is_max = node.player == self.maximiser
            bound = window.beta if is_max else window.alpha
            children = iter(searched(node))
            for child in children:
                if child.children:
                    yield from replay(child, window, sources)
                value = self.value(child.position)
                narrowed = window.narrowed(value, is_max)
                is_due = narrowed.is_closed if at_ties else narrowed.alpha > narrowed.beta
                if is_due and (child.position.is_over or not only_after_leaves):
                    for later in children:
                        yield MissedCutoff(node, later, value, bound, sources[not is_max])
                elif (narrowed := window.narrowed(window.clamp(value), is_max)) != window:
                    window, sources = narrowed, sources | {is_max: node}

        return replay(root, WIDE, {})

    def alpha_beta_nodes(self, state: State, window: Window = WIDE) -> int:
        """Return how many nodes textbook alpha-beta visits, with the moves in their given order."""
        nodes = 1
        for child in map(state.play, state.legal_moves):
            nodes += self.alpha_beta_nodes(child, window)
            window = window.narrowed(self.value(child), state.player == self.maximiser)
            if window.is_closed:
                break
        return nodes
