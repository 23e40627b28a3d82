"""A recorder for checks that call a learner's function directly."""

from collections import Counter
from collections.abc import Hashable
from typing import cast

from noughts.core.state import State
from noughts.search.proxy import RecordingProxy
from noughts.search.recorder import Recorder
from noughts.search.tree import Node


class SearchLog(Recorder):
    """Give a search `state`, and `root` grows into the tree of the positions that it reads.

    The log's states equal no others, so nothing that the search has cached before can hide its
    work. Unless `transpositions` is set, two that are reached by different moves are unequal too.
    """

    keeps_all = True

    def __init__(self, start: State, transpositions: bool = False) -> None:
        super().__init__(start, heeds_marks=False)
        self.root, self._transpositions = self.store.root, transpositions
        self.state = cast(State, RecordingProxy(start, self))

    def identity(self, proxy: RecordingProxy) -> Hashable:
        state = proxy._read()
        return (self, state) if self._transpositions else self.node_of(proxy)

    @property
    def nodes(self) -> int:
        return self.counts.nodes

    @property
    def evaluated(self) -> bool:
        """Whether the search called `evaluate` on any position."""
        return any(node.evaluated for node in self.root.walk())

    def searched(self) -> list[Node]:
        """Return the nodes from which the search went on to another position."""
        return [node for node in self.root.walk() if node.children]

    def searched_again(self) -> list[State]:
        """Return the positions that were searched more than once."""
        times = Counter(node.position for node in self.searched())
        return [state for state, count in times.items() if count > 1]
