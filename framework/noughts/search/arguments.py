"""Copies a call's arguments and result as plain data."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from enum import Enum
from numbers import Integral, Real
from typing import Any

from noughts.core.state import State
from noughts.core.wording import clipped

MOST_ITEMS = 16  # of a collection that is kept
OPAQUE = "…"  # stands for any value that is not plain


def plain(value: Any, depth: int = 2) -> Any:
    """Return a copy that the bot cannot change, made of numbers, strings, tuples and dicts."""
    if value is None or type(value) in (int, float, bool):
        return value
    if isinstance(value, State):
        return OPAQUE
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, str):
        return clipped(str(value))
    if type(value).__name__ in ("bool_", "bool"):  # NumPy's
        return bool(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if is_dataclass(type(value)) and {"value", "score"} & {*dir(value)}:
        value = {name: getattr(value, name) for name in value.__dataclass_fields__}
    if depth and isinstance(value, Mapping) and len(value) <= 4:
        return {str(key): plain(item, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list | tuple | set | frozenset) and len(value) <= MOST_ITEMS:
        return tuple([plain(item, depth - 1) for item in value])
    return OPAQUE
