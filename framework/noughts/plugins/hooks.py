"""The hooks that a plugin may implement."""

from collections.abc import Callable, Mapping
from typing import Any

import pluggy

from noughts.core.state import State

hookspec = pluggy.HookspecMarker("noughts")
hookimpl = pluggy.HookimplMarker("noughts")


@hookspec
def noughts_bots() -> Mapping[str, Callable[..., Any]]:  # type: ignore[empty-body]
    """Return bots by name. A bot is a function, or a class made once a game, that picks a move."""


@hookspec
def noughts_variants() -> Mapping[str, Callable[..., State]]:  # type: ignore[empty-body]
    """Return variants by name. A variant is a callable that returns the opening state."""


@hookspec
def noughts_tools() -> Mapping[str, Callable[..., Any]]:  # type: ignore[empty-body]
    """Return the functions behind `train` and `prove`, by the names train, prove and verify."""
