"""Compiling with numba: cached, announced when it happens, and explained when it fails."""

import copyreg
import hashlib
import inspect
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy
from numba.core import event
from numba.core.ccallback import CFunc
from numba.core.errors import NumbaError

from noughts.core.errors import NoughtsError
from noughts.core.progress import say
from noughts.core.wording import clipped

Function = TypeVar("Function", bound=Callable[..., Any])
_ROW = numba.types.CPointer(numba.int64)
# Nothing here allocates, so there are no references to count, and no exceptions to check for.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_ADVICE = {  # by what numba says
    "conversion from none": "Every path through it must return an integer, if only 0.",
    "Untyped global name": "A function that it calls needs @compiled above it.",
    "int64*": "A row has no length, slices or methods. The third parameter is a row too, unless "
    "it is called move.",
    "NRT": "It cannot make lists or arrays. Use tuples, or the rows that it is given.",
}


@cache
def _announce() -> None:
    say("Compiling the engine for this game. It takes some seconds, and is kept for next time.")


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:
        if started.data["module"] in _modules:
            _announce()

    def on_end(self, _: Any) -> None:
        """Do nothing. numba requires this method."""


_modules: set[str] = set()
event.register("numba:run_pass", _Announcer())  # no pass runs for cached code


def _once(compile: Function) -> Function:
    """Return a decorator that compiles a nested function once, not each time that it is defined.

    A game's `kernels()` runs at every move. Compiling there would be charged to the bot's clock.
    """
    known: dict[object, tuple[Any, object]] = {}

    @wraps(compile)
    def decorate(function: Any) -> Any:
        if "<locals>" not in function.__qualname__:
            return compile(function)
        used = inspect.getclosurevars(function)
        values = [*used.nonlocals.values(), *used.globals.values(), function.__defaults__]
        key = function.__code__, *map(_identity, values)
        if key not in known:  # the values are kept, so that their ids are not reused
            known[key] = compile(function), values
        return known[key][0]

    return cast(Function, decorate)


def _identity(value: Any) -> object:
    """Return a key that is equal for two values that compile to the same constant."""
    if isinstance(value, numpy.ndarray):
        return value.shape, value.dtype, value.tobytes()
    return repr(value) if isinstance(value, int | float | tuple) else id(value)


@_once
def kernel(function: Callable[..., int]) -> Any:
    """Compile one of a variant's rules. A third parameter not called `move` is a row."""
    names = list(inspect.signature(function).parameters)
    if len(names) != 3:
        raise NoughtsError(f"The kernel {function.__name__} needs three parameters, not {names}.")
    third = numba.int64 if names[2] == "move" else _ROW
    try:
        return _cached(numba.cfunc, function, numba.int64(_ROW, _ROW, third))
    except NumbaError as error:
        raise NoughtsError(_explained(function.__name__, str(error))) from error


@_once
def compiled(function: Function) -> Function:
    """Compile a helper for kernels, or a search that uses them. It releases the GIL."""
    options = {"nogil": True, "forceinline": True, "no_cfunc_wrapper": True}
    return cast(Function, _cached(numba.njit, function, **options))


# This lets a kernel that is defined in a notebook be sent to a worker process.
copyreg.pickle(CFunc, lambda made: (kernel, (made.__wrapped__,)))


def _cached(decorator: Any, function: Any, *signature: Any, **options: Any) -> Any:
    _modules.add(function.__module__)
    # numba's cache goes by the name, and misses a change in any file but the function's own.
    function.__qualname__ += f"_{_stamp(function)}"
    # A cell's function would be cached by its source alone, with the globals that it had then.
    if function.__globals__.get("__file__") == function.__code__.co_filename:
        with suppress(RuntimeError):  # there is no folder that can be written to
            return decorator(*signature, cache=True, **_OPTIONS, **options)(function)
    return decorator(*signature, **_OPTIONS, **options)(function)


def _stamp(function: Any) -> str:
    """Return a hash that changes with any file of the function's package, or else its folder."""
    top = sys.modules.get((function.__module__ or "").partition(".")[0])
    times = [time for folder in getattr(top, "__path__", ()) for time in _times(folder, True)]
    times = times or [*_times(Path(function.__code__.co_filename).parent, False)]
    return hashlib.sha256(ascii(sorted(times)).encode()).hexdigest()[:8]


def _times(folder: str | Path, is_deep: bool) -> Iterator[tuple[str, int]]:
    """Yield each Python file's name and time. `Path.rglob` would add 0.1 s to a first move."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".py") and entry.is_file():
                yield entry.name, entry.stat().st_mtime_ns
            elif is_deep and entry.name != "__pycache__" and entry.is_dir(follow_symlinks=False):
                yield from _times(entry.path, is_deep)


def _explained(name: str, complaint: str) -> str:
    """Return a short message from numba's long one, with the line at fault and some advice."""
    lines = [line for line in complaint.splitlines() if line.strip(" \x1b[01m")]
    what = " ".join(line.strip(" >") for line in lines[:4] if not line.startswith("Failed in"))
    what = re.split(r"There are \d+ candidate|File \"|During:", re.sub(r"\x1b\[\d+m", "", what))[0]
    places = re.findall(r'File "(.+)", line (\d+)', complaint)
    where = f" ({Path(places[0][0]).name}, line {places[0][1]})" if places else ""
    advice = next((advice for sign, advice in _ADVICE.items() if sign in complaint), "")
    said = clipped(what.strip(), 200)
    return f"The kernel {name} does not compile{where}. {advice}\nnumba says: {said}"
