"""States that stand in for others, so that a bot can be observed without being changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self

from noughts.core.state import Move, State
from noughts.tracing.tree import Node, Store


class StandIn:
    """Passes for the state that it holds: in attributes, equality and even `isinstance`."""

    __slots__ = ("_original", "_unread")
    _original: State
    _unread: bool  # whether `_read` has yet to be called

    def _read(self) -> State:
        return self._original

    # The attributes that a search reads at every node are spelt out, for speed.
    @property
    def player(self) -> int:
        return (self._read() if self._unread else self._original).player

    @property
    def winner(self) -> int | None:
        return (self._read() if self._unread else self._original).winner

    @property
    def is_over(self) -> bool:
        return (self._read() if self._unread else self._original).is_over

    @property
    def legal_moves(self) -> Sequence[Move]:
        return (self._read() if self._unread else self._original).legal_moves

    def utility(self, player: int) -> float:
        return self._read().utility(player)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._read(), name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._original.__class__

    def __eq__(self, other: object) -> bool:
        return bool(self._read() == getattr(other, "_original", other))

    def __hash__(self) -> int:
        return hash(self._read())

    def __str__(self) -> str:
        return str(self._read())

    def __repr__(self) -> str:
        return repr(self._read())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self._read().__reduce_ex__(protocol)


class Watched(StandIn):
    """Tells of the first time that it is read, and knows how it was reached."""

    __slots__ = ("_above", "_last_move", "_node", "_on_read", "_store")

    def __init__(
        self,
        state: State,
        on_read: Callable[[Watched], None],
        above: Watched | None = None,
        move: Move = None,
    ) -> None:
        self._original, self._on_read = state, on_read
        self._above, self._last_move = above, move
        self._unread = True
        self._node: Node | None = None
        self._store: Store | None = None  # the tree that the node is in

    def _read(self) -> State:
        if self._unread:
            self._unread = False
            self._on_read(self)
        return self._original

    def play(self, move: Move) -> Watched:
        state = self._read() if self._unread else self._original
        return Watched(state.play(move), self._on_read, self, move)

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
        return self._judge().cells  # type: ignore[attr-defined]

    def utility(self, player: int) -> float:
        return self._judge().utility(player)
