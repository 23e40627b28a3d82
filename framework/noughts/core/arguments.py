"""Validates the arguments of public calls, and explains the operating system's errors."""

import inspect
import math
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeVar

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.wording import clipped, printable, quoted

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def positive(name: str, value: Any) -> float:
    if not (isinstance(value, Real) and value > 0):  # type: ignore[operator]
        raise NoughtsError(f"{name} must be a number above 0, not {quoted(value)}.")
    if value > sys.maxsize:  # type: ignore[operator]
        return math.inf
    return int(value) if isinstance(value, Integral) else float(value)


def _seconds(name: str, value: Any) -> float | None:
    return None if value is None else positive(name, value)


def _whole(most: int, name: str, value: Any) -> int:
    if not (isinstance(value, Real) and 1 <= value <= most and value % 1 == 0):  # type: ignore[operator]
        wanted = f"a whole number from 1 up to {most:,}"
        raise NoughtsError(f"{name} must be {wanted}, not {quoted(value)}.")
    return int(float(value))


def _seed(name: str, value: Any) -> int | float | str | None:
    """Return any seed as a value that can be stored in JSON."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    is_plain = isinstance(value, float) and math.isfinite(value)
    return value if is_plain or isinstance(value, bool | None) else printable(str(value))


def _function(name: str, value: Any) -> Any:
    if not callable(value):
        raise NoughtsError(f"{name} must be a function, not {quoted(value)}.")
    return value


def _path(name: str, value: Any) -> Any:
    return paths.typed(value)


# A parameter's name means the same in every call.
_READERS: dict[str, Callable[[str, Any], Any]] = {
    "seconds": _seconds,
    "limit": positive,
    "games": partial(_whole, 10**9),
    "swiss": partial(_whole, 10**6),
    "jobs": partial(_whole, 10**6),
    "memory": partial(_whole, 10**12),
    "seed": _seed,
    "on_progress": _function,
    "path": _path,
}


def checked(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Decorate a public call, so that a bad argument or file raises `NoughtsError`."""
    parameters = inspect.signature(function).parameters
    optional = {name for name, parameter in parameters.items() if parameter.default is None}

    def read(name: str, value: Any) -> Any:
        if isinstance(value, int) and value.bit_length() > 10_000:  # which Python will not print
            raise NoughtsError(f"{name} is too large: the limit is 3,000 digits.")
        if name not in _READERS or (value is None and name in optional):
            return value
        return _READERS[name](name, value)

    @wraps(function)
    def call(*given: Parameters.args, **named: Parameters.kwargs) -> Result:
        in_order: Any = [*map(read, parameters, given), *given[len(parameters) :]]
        by_name: Any = {name: read(name, value) for name, value in named.items()}
        with system_errors_explained():
            return function(*in_order, **by_name)

    return call


@contextmanager
def system_errors_explained() -> Iterator[None]:
    """Turn an `OSError` into a `NoughtsError`, unless it passed through a user's own code."""
    try:
        yield
    except OSError as error:
        frames = traceback.walk_tb(error.__traceback__)
        packages = {frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in frames}
        if isinstance(error, BrokenPipeError) or packages - {"noughts", *sys.stdlib_module_names}:
            raise
        what = f"use {clipped(str(error.filename), 300)}" if error.filename else "go on"
        raise NoughtsError(f"Cannot {what}: {error.strerror or error}.") from error
