"""Turns a variant's name, file, function or state into its opening position."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from noughts.core import optional
from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.core.paths import is_file
from noughts.core.state import State, ending
from noughts.core.wording import listed, quoted
from noughts.loading import files, lineage, variant_files
from noughts.plugins.registry import about, name_of, registry
from noughts.plugins.specs import options_of, parameters, read_options, spec_of, split

VariantLike = FilePath | Callable[..., State] | State


class BrokenVariant(NoughtsError):
    """An error in the variant's own code, as opposed to a mistake in the user's spec."""


@dataclass(frozen=True)
class Setup:
    """A game's opening position, with the spec and the board from which to rebuild it."""

    spec: str
    opening: State
    rules: str = ""
    start: str | None = None

    def at(self, board: Any) -> "Setup":
        """Return a setup of the same variant that starts from a typed board."""
        if not optional.takes_boards(self.opening):
            raise NoughtsError(f"{self.spec} cannot start from a typed board. Give moves instead.")
        state = optional.from_board(self.opening, board)
        _, start = optional.origin(state) or (None, str(board))
        lineage.remember(state, lineage.Lineage(self.spec))
        return replace(self, opening=state, start=start)


def set_up(variant: VariantLike) -> Setup:
    if isinstance(variant, State):
        return _from_state(variant)
    if located := _in_use(variant) or files.locate(variant, folders=False):
        path, wanted, options = located
        return _from_callable(*files.load_variant(path, wanted), options)
    if isinstance(variant, str):
        return registered_variant(variant)
    if callable(variant):
        entries = registry.catalogue().entries["variant"].values()
        name = next((e.name for e in entries if e.source is variant), name_of(variant))
        return _from_callable(name, variant, "")
    raise NoughtsError(
        f"{quoted(variant)} is not a variant. Give a name such as 'classic', a state, "
        "or a function that returns one. For a typed board, use noughts.position(board=...)."
    )


def _in_use(spec: object) -> tuple[Path, str | None, str] | None:
    """Find a game's file by its bare name in a student's process, whose folder does not hold it."""
    if (parts := files.split(spec)) and not is_file(Path(parts[0])):
        same = (one.path for one in variant_files.in_use() if one.path.name == parts[0])
        return next(((path, *parts[1:]) for path in same), None)
    return None


def registered_variant(spec: str) -> Setup:
    """Return a registered variant. This never loads a file, so the spec may be untrusted."""
    name, options = split(spec)
    entry = registry.find("variant", name)
    return _from_callable(entry.name, entry.source, options)


def require_unfinished(variant: VariantLike) -> State:
    """Return the position, or raise an error if the game is over."""
    state = _validated(variant) if isinstance(variant, State) else set_up(variant).opening
    if state.is_over:
        raise NoughtsError(f"There is no move to make: {ending(state)}.")
    return state


def require_a_turn(variant: VariantLike) -> State:
    """Return the position, or raise an error if the game is over or chance moves next."""
    if odds := optional.chances(state := require_unfinished(variant)):
        moves = listed(map(state.notation, odds))
        raise NoughtsError(f"Chance moves next, so no bot is asked. Add one of its moves: {moves}.")
    return state


def _from_callable(name: str, source: Callable[..., State], options: str) -> Setup:
    found = parameters(source)
    for parameter in found:
        if parameter.default is parameter.empty:
            raise BrokenVariant(f"The variant {name} needs a default for {parameter.name}.")
    values = read_options(options, options_of(found), name)
    state = source(**values)
    if not isinstance(state, State):
        raise BrokenVariant(f"The variant {name} returned {quoted(state)}, not a State.")
    lineage.remember(state, lineage.Lineage(spec := spec_of(name, values)))
    return Setup(spec, _validated(state), about(source))


def _from_state(state: State) -> Setup:
    if origin := optional.origin(_validated(state)):
        spec, board = origin
        setup = set_up(spec)
        return setup if setup.opening == state else replace(setup, opening=state, start=board)
    # Nothing says how to reach this state again, so the record can only describe it.
    return Setup(type(state).__name__, state, start=repr(state))


def _validated(state: State) -> State:
    for name in ("player", "legal_moves", "winner"):
        if not hasattr(type(state), name) and not hasattr(state, name):
            raise BrokenVariant(f"{type(state).__name__} needs a field or property called {name}.")
        if callable(getattr(state, name)):
            raise BrokenVariant(f"{type(state).__name__}.{name} needs @property above it.")
    return state
