"""Compiling with numba: cached, announced when it happens, and possible with nowhere to cache."""

import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numba
from numba.core import event

from noughts.core.errors import NoughtsError

Function = Callable[..., Any]
_WORDS = numba.types.CPointer(numba.int64)
# Nothing here allocates, so there are no references to count, and no exceptions to check for.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


@cache
def _announce() -> None:
    message = (
        "Compiling the engine for this game. It takes some seconds, and is kept for next time."
    )
    print(message, file=sys.stderr, flush=True)


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:
        if started.data["module"] in _modules:
            _announce()

    def on_end(self, _: Any) -> None:
        """Nothing to add."""


_modules: set[str] = set()
event.register("numba:run_pass", _Announcer())  # which never happens when the cache serves


def _cached(decorator: Any, function: Function, *signature: Any, **options: Any) -> Any:
    _modules.add(function.__module__)
    with suppress(RuntimeError):  # it has no file, or there is no folder that can be written to
        return decorator(*signature, cache=True, **_OPTIONS, **options)(function)
    return decorator(*signature, **_OPTIONS, **options)(function)


def kernel(function: Function) -> Any:
    """Compile one of a variant's rules. A third parameter not called `move` is a list."""
    names = list(inspect.signature(function).parameters)
    if len(names) != 3:
        raise NoughtsError(f"The kernel {function.__name__} needs three parameters, not {names}.")
    third = numba.int64 if names[2] == "move" else _WORDS
    return _cached(numba.cfunc, function, numba.int64(_WORDS, _WORDS, third))


def compiled(function: Function) -> Any:
    """Compile a helper for kernels, or a search that uses them. It lets other threads run."""
    return _cached(numba.njit, function, nogil=True, forceinline=True, no_cfunc_wrapper=True)
