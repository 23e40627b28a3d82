"""The base class for a way to make a bot, which a plugin offers through `noughts_loaders()`."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import update_wrapper
from pathlib import Path
from typing import Any, NamedTuple

from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.plugins.registry import name_of, registry

Source = Callable[..., Any]


class Loader:
    """A way to make a bot from a file, or from a function that is written in another style.

    A plugin offers its subclasses through `noughts_loaders()`. `files` lists the patterns of the
    file names that it may load, such as `("*.lua",)`. `from_file(path, name)` and
    `from_function(function)` each return a bot, or None to let the next loader try.
    """

    files: tuple[str, ...] = ()

    def from_file(self, path: Path, name: str | None) -> Source | None:
        """Return the file's bot. `name` is what the user wrote after `::`."""
        return None

    def from_function(self, function: Source) -> Source | None:
        """Return a bot that calls the function."""
        return None


def installed() -> list[Loader]:
    return [entry.source() for entry in registry.catalogue().entries["loader"].values()]


def with_options_of(function: Source, bot: Source, skip: int) -> Source:
    """Give an adapter the name of `function`, and its parameters after the first `skip`."""
    state = inspect.Parameter("state", inspect.Parameter.POSITIONAL_ONLY)
    options = list(inspect.signature(function).parameters.values())[skip:]
    vars(update_wrapper(bot, function))["__signature__"] = inspect.Signature([state, *options])
    return bot


class NoWayToCall(NoughtsError):
    """A file holds a program, but nothing settles how to call it. That is not its fault."""


class RuleQuestion(NamedTuple):
    """A call of one of a program's own rules, with the answer that the game gives."""

    rule: str
    function: Source
    arguments: tuple[Any, ...]  # the position comes first
    right: Any
    plain: Source = lambda answer: answer  # turns an answer into the form that `right` has


@dataclass(frozen=True)
class Adaptation:
    """What a check should know about a bot that adapts somebody's program."""

    entry: str  # the function or method that is played
    assumed: str = ""  # what was inferred about calling it
    has_own_board: bool = False  # so it can play only tic-tac-toe
    is_outside: bool = False  # a program in another language, so its search cannot be watched
    rules: Callable[[State], Iterator[RuleQuestion]] | None = None

    def attached_to(self, bot: Source) -> Source:
        vars(bot)["_noughts_adaptation"] = self
        return bot

    @classmethod
    def of(cls, bot: Source) -> "Adaptation":
        return getattr(bot, "_noughts_adaptation", None) or cls(name_of(bot))
