"""The hooks that a plugin may implement."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol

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
def noughts_checks() -> Mapping[str, Callable[..., Any]]:  # type: ignore[empty-body]
    """Return `noughts.checks.Check` classes by name. An exercise's name is `exercise:NAME`."""


@hookspec
def noughts_loaders() -> Mapping[str, Callable[..., Any]]:  # type: ignore[empty-body]
    """Return `noughts.Loader` classes by name. Each is a way to make a bot from a file."""


class Proof(Protocol):
    @property
    def passed(self) -> bool: ...


# The three hooks below are asked in turn, the built-in bots' package last. Each returns None for a
# game that it leaves to the others. `say` prints progress, and `save` replaces the file at `path`.


@hookspec(firstresult=True)
def noughts_train(
    opening: State,
    variant: str,
    path: Path,
    seconds: float,
    seed: int,
    cores: int,
    say: Callable[[str], None],
    save: Callable[[bytes], None],
) -> object:
    """Train a player for the game, and return a result that prints well."""


@hookspec(firstresult=True)
def noughts_prove(
    opening: State,
    variant: str,
    seconds: float,
    say: Callable[[str], None],
    path: Path | None,
    save: Callable[[bytes], None] | None,
) -> Proof | None:
    """Find the game's result, and save a strategy if there is a `path`."""


@hookspec(firstresult=True)
def noughts_verify_proof(
    opening: State, variant: str, path: Path, say: Callable[[str], None]
) -> Proof | None:
    """Check the strategy that is stored at `path`."""
