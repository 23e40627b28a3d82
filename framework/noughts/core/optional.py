"""The optional members of a state, and the traits of its game. They are read only here.

Each protocol describes one member. A variant need not inherit from it: having the member is enough.
A trait is an attribute that is True or False throughout a game. Neither kind has a default on
`State`, because that would break a dataclass with a field of the same name.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Protocol, cast

Cells = Mapping[str, str | None]
Line = Sequence[str]
SHAPES = ("disc", "dot", "horizontal", "vertical", "faint")
COLOURS = ("black", "white", "red", "yellow", "green", "blue", "orange", "purple")
BLOCKED = "#"  # the mark of a cell that nobody may use
TRAITS = ("has_chance", "has_score", "has_extra_turns", "can_repeat", "is_game_of_lines")


class HasCells(Protocol):
    @property
    def cells(self) -> Cells:
        """Each cell's mark or None, by the cell's name."""


class HasLayout(Protocol):
    @property
    def layout(self) -> Sequence[Any]:
        """Cell names, nested two to four deep."""


class HasCellShapes(Protocol):
    @property
    def cell_shapes(self) -> Mapping[str, str]:
        """One of `SHAPES` for each cell that is not a square."""


class HasMoveCells(Protocol):
    def move_cells(self, move: Any) -> Sequence[str]:
        """The cells that a player clicks, in order, to make the move."""


class HasSideNames(Protocol):
    @property
    def side_names(self) -> Sequence[str]:
        """The name of player 1's side, then of player 2's."""


class HasSideColours(Protocol):
    @property
    def side_colours(self) -> Sequence[str]:
        """One of `COLOURS` for player 1's pieces, then for player 2's."""


class HasLines(Protocol):
    @property
    def lines(self) -> Sequence[Line]:
        """The groups of cells that a player may try to fill."""


class HasWinningLine(Protocol):
    @property
    def winning_line(self) -> Line | None:
        """The cells to strike through once the game is won."""


class HasOwners(Protocol):
    @property
    def owners(self) -> Sequence[str | None]:
        """For each grid of a four-deep layout: its winner's mark, "" if drawn, or None."""


class HasLevels(Protocol):
    @property
    def levels(self) -> Mapping[str, str]:
        """A bot's spec for easy, medium or hard."""


class HasStakes(Protocol):
    @property
    def stakes(self) -> float:
        """In a game that ends in a score: half the gap between the best score and the worst."""


class HasMostMoves(Protocol):
    @property
    def most_moves(self) -> int:
        """The length of the longest game."""


class HasChances(Protocol):
    @property
    def chances(self) -> Mapping[Any, float]:
        """Where chance moves next, each move's probability."""


class HasPoints(Protocol):
    @property
    def points(self) -> Sequence[float]:
        """The running score: player 1's, then player 2's."""


class HasEstimate(Protocol):
    @property
    def estimate(self) -> float | None:
        """In a tree of numbers: MAX's estimate, to be drawn beside an inner node."""


class HasOrigin(Protocol):
    @property
    def origin(self) -> tuple[str, str]:
        """The variant's spec, and the typed board from which `from_board` makes this state."""


class HasFromBoard(Protocol):
    def from_board(self, board: Any) -> Any:
        """The state for a typed board."""


class HasKernels(Protocol):
    def kernels(self) -> Any:
        """The rules, compiled: a `noughts.kernels.Kernels`."""


def as_declared(state: object, name: str) -> Any:
    """Return a member unchecked, or None. The readers below ignore a member of the wrong type."""
    return getattr(state, name, None)


def cells(state: object) -> Cells:
    return found if isinstance(found := as_declared(state, "cells"), Mapping) else {}


def layout(state: object) -> Sequence[Any]:
    return found if isinstance(found := as_declared(state, "layout"), list | tuple) else ()


def cell_shapes(state: object) -> Mapping[str, str]:
    found = as_declared(state, "cell_shapes")
    return found if isinstance(found, Mapping) else {}


def move_cells(state: object, move: Any) -> Sequence[str]:
    return (found(move) or ()) if callable(found := as_declared(state, "move_cells")) else ()


def side_names(state: object) -> tuple[str, ...]:
    return _two_words(state, "side_names")


def side_colours(state: object) -> tuple[str, ...]:
    found = _two_words(state, "side_colours")
    return found if {*found} <= {*COLOURS} else ()


def _two_words(state: object, name: str) -> tuple[str, ...]:
    match as_declared(state, name):
        case str(first), str(second) if first and second and first != second:
            return first, second
    return ()


def lines(state: object) -> Sequence[Line]:
    return (as_declared(state, "lines") or ()) if cells(state) else ()


def winning_line(state: object) -> Line | None:
    return cast(Line | None, as_declared(state, "winning_line"))


def owners(state: object) -> Sequence[str | None]:
    return as_declared(state, "owners") or ()


def levels(state: object) -> Mapping[str, str]:
    return found if isinstance(found := as_declared(state, "levels"), Mapping) else {}


def chances(state: object) -> Mapping[Any, float]:
    found = getattr(state, "chances", None)
    return found if found and isinstance(found, Mapping) else {}


def random_move(state: Any, rng: Random) -> Any:
    """Return a random move: by its probability if chance moves, and otherwise uniformly."""
    if odds := chances(state):
        return rng.choices(list(odds), list(odds.values()))[0]
    return rng.choice(state.legal_moves)


def _trait(state: object, name: str) -> bool | None:
    """Return a trait as the game declares it, or None if the game does not declare it."""
    return found if isinstance(found := as_declared(state, name), bool) else None


def _class_of(state: object) -> Any:
    """Return the state's class. A proxy or a wrapper gives the class of the state inside it."""
    return getattr(state, "__wrapped__", state).__class__


def has_chance(state: object) -> bool:
    """Return whether the game has chance. By default, a game that defines `chances` does."""
    if (declared := _trait(state, "has_chance")) is not None:
        return declared
    is_defined = hasattr(_class_of(state), "chances") or "chances" in getattr(state, "__dict__", ())
    return is_defined and isinstance(as_declared(state, "chances"), Mapping | None)


def has_score(state: object) -> bool:
    """Return whether the game ends in a score. By default, one that overrides `utility` does."""
    if (declared := _trait(state, "has_score")) is not None:
        return declared
    return has_stakes(state) or overrides_utility(state)


def has_extra_turns(state: object) -> bool:
    """Return whether the game declares that a player may move twice in a row."""
    return bool(_trait(state, "has_extra_turns"))


def can_repeat(state: object) -> bool:
    """Return whether the game declares that a position may occur twice in one game."""
    return bool(_trait(state, "can_repeat"))


def is_game_of_lines(state: object) -> bool:
    """Return whether the game declares that it has the rules of tic-tac-toe, on its `lines`."""
    return bool(_trait(state, "is_game_of_lines") and lines(state))


def is_numeric(state: object) -> bool:
    """Return whether a position's value is a score or an expectation, not a win, draw or loss."""
    return has_score(state) or has_chance(state)


def is_surely_numeric(state: object) -> bool:
    """Return whether the game has chance or declares a score.

    Overriding `utility` is not enough here, since the override may give only 1, 0 and -1.
    """
    return has_chance(state) or _trait(state, "has_score") or has_stakes(state)


def overrides_utility(state: object) -> bool:
    return bool(_class_of(state).utility.__module__ != "noughts.core.state")


def has_stakes(state: object) -> bool:
    return isinstance(as_declared(state, "stakes"), int | float)


def stakes(state: Any) -> float:
    """Return the scale of the game's results, which tunes the exploration of MCTS."""
    if has_stakes(state):
        return cast(HasStakes, state).stakes
    return state._estimated_stakes() if has_score(state) else 1


def most_moves(state: object) -> int:
    """Return the declared length of the longest game, or 0."""
    return found if isinstance(found := as_declared(state, "most_moves"), int) else 0


def points(state: object) -> tuple[float, float] | None:
    match as_declared(state, "points"):
        case (int() | float() as first, int() | float() as second):
            return first, second
    return None


def estimate(state: object) -> float | None:
    found = as_declared(state, "estimate") if has_stakes(state) else None
    return found if isinstance(found, int | float) else None


def origin(state: object) -> tuple[str, str] | None:
    match as_declared(state, "origin"):
        case str(spec), str(board):
            return spec, board
    return None


def takes_boards(state: object) -> bool:
    return callable(as_declared(state, "from_board"))


def from_board(state: object, board: Any) -> Any:
    return cast(HasFromBoard, state).from_board(board)


def has_kernels(state: object) -> bool:
    return callable(as_declared(state, "kernels")) and _trait(state, "has_kernels") is not False


def suits_kernels(state: object) -> bool:
    """Return whether the compiled searches can play. They know nothing of chance."""
    return has_kernels(state) and not has_chance(state)


def kernels(state: object) -> Any:
    return cast(HasKernels, state).kernels()
