"""The state that a traced bot is given: a proxy that reports what the bot reads."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, cast

from noughts.core.optional import HasCells
from noughts.core.proxy import StateProxy
from noughts.core.state import Move, State
from noughts.loading.styles import AimaState
from noughts.search.tree import Node, TreeStore


class RecordingProxy(StateProxy):
    """Tells of the first time that it is read, and knows how it was reached."""

    __slots__ = ("_above", "_last_move", "_node", "_on_read", "_store")

    def __init__(
        self,
        state: State,
        on_read: Callable[[RecordingProxy], None],
        above: RecordingProxy | None = None,
        move: Move = None,
    ) -> None:
        self._original, self._on_read = state, on_read
        self._above, self._last_move = above, move
        self._unread = True
        self._node: Node | None = None
        self._store: TreeStore | None = None  # the tree that the node is in

    def _read(self) -> State:
        if self._unread:
            self._unread = False
            self._on_read(self)
        return self._original

    def play(self, move: Move) -> RecordingProxy:
        state = self._read() if self._unread else self._original
        return RecordingProxy(state.play(move), self._on_read, self, move)

    def evaluate(self, player: int) -> float:
        value = self._read().evaluate(player)
        if self._node:
            self._node.evaluated = True
        return value

    def _judge(self) -> State:
        state = self._read() if self._unread else self._original
        if self._node:
            self._node.judged = True
        return state

    @property
    def winner(self) -> int | None:
        return self._judge().winner

    @property
    def cells(self) -> Any:
        return cast(HasCells, self._judge()).cells

    def utility(self, player: int) -> float:
        return self._judge().utility(player)


def proxy_among(arguments: Iterable[Any]) -> RecordingProxy | None:
    """The first traced state. A search may put a state of its own around it, as `__wrapped__`."""
    for argument in arguments:
        kind = type(argument)
        if kind is not RecordingProxy and (kind is AimaState or State in kind.__mro__):
            argument = getattr(argument, "__wrapped__", None)
        if type(argument) is RecordingProxy:
            return argument
    return None
