"""What a parameter's annotation says of the values that it takes."""

import inspect
import sys
import typing
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import SimpleNamespace, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints


def evaluated(annotation: Any, owner: Callable[..., Any]) -> Any:
    """Return the type that an annotation of `owner` names, or the annotation if that is unknown.

    Each annotation is resolved alone, since another may name a type that is never imported.
    """
    alone = SimpleNamespace(__annotations__={"hint": annotation})
    with suppress(Exception):
        return get_type_hints(alone, vars(typing), _namespace(owner), include_extras=True)["hint"]
    return annotation


def _namespace(owner: Any) -> dict[str, Any]:
    while isinstance(owner, partial):
        owner = owner.func
    if inspect.isclass(owner):
        module = sys.modules.get(owner.__module__)
        return getattr(module, "__dict__", {}) | _namespace(owner.__init__) | dict(vars(owner))
    function = owner if inspect.isroutine(owner) else owner.__call__
    return getattr(inspect.unwrap(function), "__globals__", {})


def alternatives(annotation: Any) -> list[Any]:
    """Return the members of a union, or a list of the one type."""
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
    """Return the values of a `Literal`. Any other type has none."""
    return get_args(annotation) if get_origin(annotation) is Literal else ()
