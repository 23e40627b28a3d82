"""`traced` and `note`: how a search tells a trace more than can be seen from outside."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sys import _getframe, maxsize
from threading import get_ident
from typing import Any, ParamSpec, TypeVar

from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.search.arguments import plain
from noughts.search.functions import Function, named
from noughts.search.proxy import RecordingProxy, proxy_among
from noughts.search.recorder import Recorder
from noughts.search.tree import NodeCall, Place

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

DEPTH = ("depth", "depth_left", "remaining", "d", "ply", "plies", "level", "max_depth")

recorders: dict[int, Recorder] = {}  # by thread


@contextmanager
def recording(recorder: Recorder) -> Iterator[RecordingProxy]:
    """Record a search in this thread, and yield the state to give to the search."""
    if recorder.heeds_marks:
        recorders[get_ident()] = recorder
    try:
        yield RecordingProxy(recorder.start, recorder)
        recorder.answered = True
    finally:
        recorders.pop(get_ident(), None)


def traced(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Make each call of a recursive `function` a node of the trace. Use it as a decorator.

    The node shows the call's `alpha`, `beta` and `depth`, and its return value. If the function is
    given a `State` of your own that wraps the real one, store the real one as `__wrapped__`.
    """
    if not callable(function) or inspect.isclass(function):
        raise NoughtsError("@noughts.traced goes right above the function that calls itself.")
    parameters = inspect.signature(function).parameters
    places = {name: n for n, (name, one) in enumerate(parameters.items())}
    places |= {name: maxsize for name, one in parameters.items() if one.kind == one.KEYWORD_ONLY}
    code = getattr(inspect.unwrap(function), "__code__", None)
    title, file, line = (
        (code.co_name, code.co_filename, code.co_firstlineno) if code else ("", "", 0)
    )
    own, depth = Function(title, file, line, list(parameters), True), named(list(parameters), DEPTH)

    def argument(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        place = places[name]
        return args[place] if place < len(args) else kwargs.get(name, parameters[name].default)

    def record(recorder: Recorder, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        given = (*args, *kwargs.values()) if kwargs else args
        if (proxy := proxy_among(given)) is None and recorder.leaves_to_profiler(given):
            return None
        node = recorder.enter(proxy)
        if node and own.candidates:
            alpha, beta = own.candidates
            node.window = own.window_of(argument(alpha, args, kwargs), argument(beta, args, kwargs))
        if node and depth:
            node.horizon = depth, argument(depth, args, kwargs)
        if node and proxy and code and node.depth <= recorder.store.deepest:
            arguments = {name: plain(argument(name, args, kwargs)) for name in places}
            node.call = NodeCall(own, arguments, Place.of(_getframe(2)))
            recorder.follow(node, proxy, code)
        return node

    @functools.wraps(function)
    def wrapper(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        if not recorders:
            return function(*args, **kwargs)
        recorder = recorders.get(get_ident())
        if not (recorder and recorder.open and (node := record(recorder, args, kwargs))):
            return function(*args, **kwargs)
        failed = True
        try:
            node.result = result = function(*args, **kwargs)
            failed = False
            return result
        finally:
            recorder.leave(node, failed)

    for name in ("cache_clear", "cache_info"):  # when it is put above functools.cache
        if hasattr(function, name):
            setattr(wrapper, name, getattr(function, name))
    return wrapper


def note(event: str, state: State, **facts: Any) -> None:
    """Tell a trace what happened at a state. This does nothing unless a trace is being recorded.

    Args:
        event: Pictures show "cutoff", "cache", "select", "expand", "simulate" and "backup". The
            stepper also shows any other event.
        state: The position where the event happened.
        facts: Values for the stepper to show.
    """
    if recorders and (recorder := recorders.get(get_ident())) and recorder.open:
        proxy = proxy_among([state])
        if proxy:
            recorder.note(_event(event), proxy, facts, _getframe(1))


@functools.lru_cache
def _event(name: str) -> str:
    letters = "".join(filter(str.isalpha, str(name).lower()))
    starts = {"cut": "cutoff", "prune": "cutoff", "cache": "cache", "select": "select"}
    starts |= {"expan": "expand", "simulat": "simulate", "rollout": "simulate", "back": "backup"}
    return next((event for start, event in starts.items() if letters.startswith(start)), str(name))
