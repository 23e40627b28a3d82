"""The members that a state may have besides those of `State`. They are read only here.

Each protocol declares one. A variant need not inherit from it: having the member is enough. They
are not defaults on `State`, which would break a dataclass with a field of the same name.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, cast

Cells = Mapping[str, str | None]
Line = Sequence[str]


class HasCells(Protocol):
    @property
    def cells(self) -> Cells:
        """Each cell's mark or None, by the cell's name."""


class HasLayout(Protocol):
    @property
    def layout(self) -> Sequence[Any]:
        """Cell names, nested two to four deep."""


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


def lines(state: object) -> Sequence[Line]:
    return (as_declared(state, "lines") or ()) if cells(state) else ()


def winning_line(state: object) -> Line | None:
    return cast(Line | None, as_declared(state, "winning_line"))


def owners(state: object) -> Sequence[str | None]:
    return as_declared(state, "owners") or ()


def levels(state: object) -> Mapping[str, str]:
    return found if isinstance(found := as_declared(state, "levels"), Mapping) else {}


def has_score(state: object) -> bool:
    """Whether games end in a number, and not just in a win, a draw or a loss."""
    return isinstance(as_declared(state, "stakes"), int | float)


def stakes(state: object) -> float:
    return cast(HasStakes, state).stakes if has_score(state) else 1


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


def kernels(state: object) -> Any:
    return cast(HasKernels, state).kernels()
