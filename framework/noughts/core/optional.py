"""The members that a state may have besides those of `State`. They are read only here.

Each protocol declares one. A variant need not inherit from it: having the member is enough. They
are not defaults on `State`, which would break a dataclass with a field of the same name.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Protocol, cast

Cells = Mapping[str, str | None]
Line = Sequence[str]
SHAPES = ("disc", "dot", "horizontal", "vertical")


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
    """A member unchecked, or None. The readers below pass over one of the wrong type."""
    return getattr(state, name, None)


def cells(state: object) -> Cells:
    return found if isinstance(found := as_declared(state, "cells"), Mapping) else {}


def layout(state: object) -> Sequence[Any]:
    return found if isinstance(found := as_declared(state, "layout"), list | tuple) else ()


def cell_shapes(state: object) -> Mapping[str, str]:
    found = as_declared(state, "cell_shapes")
    return found if isinstance(found, Mapping) else {}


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
    """Chance's by its probabilities, or else any of a player's alike."""
    if odds := chances(state):
        return rng.choices(list(odds), list(odds.values()))[0]
    return rng.choice(state.legal_moves)


def has_chance(state: Any) -> bool:
    """Whether chance moves in a few random games from here."""
    return any(map(chances, state._random_games(2)))


def has_stakes(state: object) -> bool:
    return isinstance(as_declared(state, "stakes"), int | float)


def has_score(state: Any) -> bool:
    """Whether games end in a number, and not just in a win, a draw or a loss."""
    return has_stakes(state) or not state._results() <= {1, 0, -1}


def is_numeric(state: object) -> bool:
    """Whether a position's value is a score or an expectation, and not a win, a draw or a loss."""
    return has_score(state) or has_chance(state)


def stakes(state: Any) -> float:
    """As the game declares them, or else as some random games from here show them."""
    if has_stakes(state):
        return cast(HasStakes, state).stakes
    results = state._results()
    return 1 if results <= {1, 0, -1} else (max(results) - min(results)) / 2 or 1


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
    return callable(as_declared(state, "kernels"))


def suits_kernels(state: object) -> bool:
    """The compiled searches know only players, and wins, draws and losses."""
    return has_kernels(state) and not is_numeric(state)


def kernels(state: object) -> Any:
    return cast(HasKernels, state).kernels()
