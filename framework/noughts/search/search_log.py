"""What a search asks of the states that it is given, however it is written or decorated."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import cast

from noughts.core.proxy import StateProxy
from noughts.core.state import Move, State


@dataclass(eq=False, slots=True)
class Visit:
    """A position, as reached by one sequence of moves."""

    state: State
    children: dict[Move, Visit] = field(default_factory=dict)
    was_read: bool = False
    searched_at: int | None = None  # when a move was first played here, or its result last asked

    def walk(self) -> Iterator[Visit]:
        yield self
        for child in self.children.values():
            yield from child.walk()


class SearchLog:
    """Give a search `state`, and this fills with what it does.

    The log's states equal no others, so nothing that the search has cached before can hide its
    work. Unless `transpositions` is set, two that are reached by different moves are unequal too.
    """

    def __init__(self, start: State, transpositions: bool = False) -> None:
        self.root, self.transpositions = Visit(start), transpositions
        self.nodes = 0  # the states that were read
        self.evaluated = False  # whether `evaluate` was asked of any
        self.state = cast(State, LoggingProxy(self, self.root))

    def searched(self) -> list[Visit]:
        """Where the search played a move."""
        return [visit for visit in self.root.walk() if visit.children]

    def searched_again(self) -> list[State]:
        """The positions that it searched more than once."""
        times = Counter(visit.state for visit in self.searched())
        return [state for state, count in times.items() if count > 1]


class LoggingProxy(StateProxy):
    __slots__ = ("_log", "_visit")

    def __init__(self, log: SearchLog, visit: Visit) -> None:
        self._original, self._unread = visit.state, True
        self._log, self._visit = log, visit

    def _read(self) -> State:
        if self._unread:
            self._unread, self._visit.was_read = False, True
            self._log.nodes += 1
        return self._original

    def play(self, move: Move) -> LoggingProxy:
        after, visit = self._read().play(move), self._visit
        if not visit.children:
            visit.searched_at = self._log.nodes
        if move not in visit.children:
            visit.children[move] = Visit(after)
        return LoggingProxy(self._log, visit.children[move])

    def utility(self, player: int) -> float:
        state = self._read()
        if state.is_over:
            self._visit.searched_at = self._log.nodes
        return state.utility(player)

    def evaluate(self, player: int) -> float:
        self._log.evaluated = True
        return self._read().evaluate(player)

    def _key(self) -> Hashable:
        state = self._read()
        return (self._log, state) if self._log.transpositions else self._visit

    def __eq__(self, other: object) -> bool:
        return type(other) is LoggingProxy and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())
