"""Explains why a state cannot be hashed, as the key of a cache must be."""

import inspect
from collections.abc import Hashable

from noughts.runners.faults import file_name

IMMUTABLE: dict[type, str] = {list: "a tuple", set: "a frozenset", dict: "a tuple of pairs"}


def fault_of(state: object, maker: object) -> str:
    """Return why the state that the function `maker` returned has no hash, or ""."""
    if _is_hashable(state):
        return ""
    advice = f"Put @dataclass(frozen=True) above the class {type(state).__name__}."
    for name, value in getattr(state, "__dict__", {}).items():
        if isinstance(state, Hashable) and not _is_hashable(value):
            kind = type(_mutable_part(value))
            advice = f"Its {name} holds a {kind.__name__}. Use {IMMUTABLE.get(kind, 'a tuple')}."
            break
    return f"States cannot be hashed, so no cache can hold them. {advice}{_origin(maker)}"


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _mutable_part(value: object) -> object:
    items = value if isinstance(value, tuple) else ()
    return next((_mutable_part(item) for item in items if not _is_hashable(item)), value)


def _origin(maker: object) -> str:
    if not (inspect.isfunction(maker) or inspect.ismethod(maker)):
        return ""
    code = maker.__code__
    where = f"{file_name(code.co_filename)}, line {code.co_firstlineno}"
    return f" This state came from {code.co_name} ({where})."
