"""A proxy for a state, so that a bot can be observed or steered without being changed."""

from collections.abc import Sequence
from typing import Any, Self

from noughts.core.state import Move, State


class StateProxy:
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
        return bool(self._read() == unwrapped(other))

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


def unwrapped(state: Any) -> Any:
    """The state inside any proxies."""
    while isinstance(state, StateProxy):
        state = state._original
    return state
