"""The state that an observed bot is given: a proxy that tells a listener what the bot reads."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable, Sequence
from typing import Any, cast

from noughts.core.optional import HasCells
from noughts.core.proxy import StateProxy, unwrapped
from noughts.core.state import Move, State
from noughts.loading.aima import AimaState
from noughts.search.tree import Node, TreeStore


class Listener:
    """Hears how a bot uses its states. This base class ignores everything."""

    members: Container[str] = ()  # the members of a state that `asked` is told about

    def read(self, proxy: RecordingProxy) -> None:
        """Handle the first use of a state."""

    def asked(self, proxy: RecordingProxy, member: str) -> None:
        """Handle a use of one of the `members`."""

    def identity(self, proxy: RecordingProxy) -> Hashable:
        """Return what the proxy is compared and hashed by."""
        return proxy._read()

    def label(self, proxy: RecordingProxy) -> str:
        """Return the text that the proxy prints as, if it is not the state's own."""
        return ""


class RecordingProxy(StateProxy):
    """A state that reports to a listener, and remembers the move that led to it."""

    __slots__ = ("_above", "_last_move", "_listener", "_node", "_store", "_unread")

    def __init__(
        self,
        state: State,
        listener: Listener,
        above: RecordingProxy | None = None,
        move: Move = None,
    ) -> None:
        self._original, self._listener = state, listener
        self._above, self._last_move = above, move
        self._unread = True
        self._node: Node | None = None
        self._store: TreeStore | None = None  # the tree that the node is in

    def _read(self, member: str = "") -> State:
        if self._unread:
            self._unread = False
            self._listener.read(self)
        if member in self._listener.members:
            self._listener.asked(self, member)
        return self._original

    # A search uses the next four members at every node, so they call `_read` only if they must.
    def play(self, move: Move) -> RecordingProxy:
        listener, state = self._listener, self._original
        if self._unread or "play" in listener.members:
            self._read("play")
        if type(after := state.play(move)) is not type(state):
            return RecordingProxy(after, listener, self, move)
        child = object.__new__(type(self))
        RecordingProxy.__init__(child, after, listener, self, move)
        return child

    @property
    def player(self) -> int:
        return (self._read() if self._unread else self._original).player

    @property
    def is_over(self) -> bool:
        if self._unread or "is_over" in self._listener.members:
            self._read("is_over")
        return self._original.is_over

    @property
    def legal_moves(self) -> Sequence[Move]:
        if self._unread or "legal_moves" in self._listener.members:
            self._read("legal_moves")
        return self._original.legal_moves

    @property
    def winner(self) -> int | None:
        return self._read("winner").winner

    @property
    def cells(self) -> Any:
        return cast(HasCells, self._read("cells")).cells

    def utility(self, player: int) -> float:
        return self._read("utility").utility(player)

    def evaluate(self, player: int) -> float:
        return self._read("evaluate").evaluate(player)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, RecordingProxy):
            return self._listener.identity(self) == other._listener.identity(other)
        return bool(self._listener.identity(self) == unwrapped(other))

    def __hash__(self) -> int:
        return hash(self._listener.identity(self))

    def __str__(self) -> str:
        return self._listener.label(self) or super().__str__()

    def __repr__(self) -> str:
        return self._listener.label(self) or super().__repr__()


def proxy_among(arguments: Iterable[Any]) -> RecordingProxy | None:
    """Return the first recording proxy, which may be the `__wrapped__` state of a wrapper."""
    for argument in arguments:
        kind = type(argument)
        if kind is AimaState or issubclass(kind, State):
            kind = type(argument := getattr(argument, "__wrapped__", None))
        if issubclass(kind, RecordingProxy):
            found: RecordingProxy = argument
            return found
    return None
