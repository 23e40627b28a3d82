"""What a parameter's annotation says of the values that it takes."""

import inspect
import sys
import typing
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin


def evaluated(annotation: Any, owner: Callable[..., Any]) -> Any:
    """The type that an annotation in quotes names. One that cannot be found stays as text."""
    with suppress(Exception):  # it may name what is imported for a type checker only
        for _ in range(2):  # `from __future__ import annotations` quotes even what is in quotes
            if isinstance(annotation, str):
                annotation = eval(annotation, vars(typing) | _names_around(owner))
    return annotation


def _names_around(owner: Any) -> dict[str, Any]:
    while isinstance(owner, partial):
        owner = owner.func
    if inspect.isclass(owner):
        module = sys.modules.get(owner.__module__)
        return getattr(module, "__dict__", {}) | _names_around(owner.__init__) | dict(vars(owner))
    function = owner if inspect.isroutine(owner) else owner.__call__
    return getattr(inspect.unwrap(function), "__globals__", {})


def alternatives(annotation: Any) -> list[Any]:
    """The members of a union, or else the one type."""
    if hasattr(annotation, "__value__"):  # an alias made with `type`
        return alternatives(annotation.__value__)
    if get_origin(annotation) is Annotated:
        return alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [one for member in get_args(annotation) for one in alternatives(member)]
    return [annotation]


def is_marked_as_a_path(annotation: Any) -> bool:
    return get_origin(annotation) is Annotated and "path" in get_args(annotation)[1:]


def literal_values(annotation: Any) -> tuple[Any, ...]:
    """The values of a `Literal`. Any other type has none."""
    return get_args(annotation) if get_origin(annotation) is Literal else ()
