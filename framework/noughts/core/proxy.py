"""A proxy for a state, so that a bot can be observed or steered without being changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Self, cast

from noughts.core.state import Move, State

# Python looks these up on an object's type, so `__getattr__` cannot forward them.
_OPERATORS = "bool", "len", "iter", "getitem", "contains", "lt", "le", "gt", "ge"


class StateProxy:
    """Behaves as the state that it wraps, even for `isinstance` and `dataclasses.replace`."""

    __slots__ = ("_original",)
    _original: State

    def __new__(cls, state: Any, *_: Any) -> Self:
        proxy: Self = object.__new__(_proxy_class(cast(Any, cls), state.__class__))
        proxy._original = state
        return proxy

    def _read(self) -> State:
        """Return the wrapped state. A subclass overrides this to notice that the state is used."""
        return self._original

    # A search reads these attributes at every node, and `__getattr__` is slow.
    @property
    def player(self) -> int:
        return self._read().player

    @property
    def winner(self) -> int | None:
        return self._read().winner

    @property
    def is_over(self) -> bool:
        return self._read().is_over

    @property
    def legal_moves(self) -> Sequence[Move]:
        return self._read().legal_moves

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

    # A state never changes, so it can be its own copy. The copy is then observed too.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self._read().__reduce_ex__(protocol)


@lru_cache(maxsize=256)
def _proxy_class(base: type, state_class: Any) -> type:
    """Return a subclass of `base` with the operators and dataclass fields of a state's class."""
    names = [f"__{name}__" for name in _OPERATORS]
    own = [name for name in names if getattr(state_class, name, None) != getattr(State, name, None)]
    members: dict[str, Any] = {name: _forwarded(name) for name in own}
    if hasattr(state_class, "__dataclass_fields__"):
        members["__dataclass_fields__"] = state_class.__dataclass_fields__
    return type(base.__name__, (base,), {"__slots__": (), **members})


def _forwarded(name: str) -> Callable[..., Any]:
    return lambda proxy, *others: getattr(proxy._read(), name)(*map(unwrapped, others))


def unwrapped(state: Any) -> Any:
    """Return the state inside any proxies."""
    while isinstance(state, StateProxy):
        state = state._original
    return state
