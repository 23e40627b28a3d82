"""Breakthrough for noughts. A move is named as in `a2-a3`, so the board can drag its piece."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from string import ascii_lowercase

import noughts


@cache
def names(rows: int, columns: int) -> list[str]:
    """Return the cells in reading order. Row 1 is at the bottom, as in chess."""
    return [f"{letter}{row}" for row in range(rows, 0, -1) for letter in ascii_lowercase[:columns]]


@dataclass(frozen=True)
class Breakthrough(noughts.State):
    board: str  # X, O or a dot for each cell
    columns: int
    player: int = 1

    side_names = ("White", "Black")
    side_colours = ("white", "black")

    @property
    def _names(self) -> list[str]:
        return names(len(self.board) // self.columns, self.columns)

    @property
    def winner(self) -> int | None:
        if "X" in self.board[: self.columns] or "O" not in self.board:
            return 1
        return 2 if "O" in self.board[-self.columns :] or "X" not in self.board else None

    @cached_property
    def _steps(self) -> dict[str, tuple[int, int]]:
        """The cell that each legal move leaves, and the cell where it arrives."""
        mine, ahead = ("X", -self.columns) if self.player == 1 else ("O", self.columns)
        cells = self._names
        return {
            f"{cells[start]}-{cells[end]}": (start, end)
            for start, piece in enumerate("" if self.winner else self.board)
            for aside in ((-1, 0, 1) if piece == mine else ())
            if 0 <= start % self.columns + aside < self.columns
            and (held := self.board[end := start + ahead + aside]) != mine
            and (aside or held == ".")
        }

    @property
    def legal_moves(self) -> list[str]:
        return list(self._steps)

    def play(self, move: str) -> "Breakthrough":
        (start, end), board = self._steps[move], list(self.board)
        board[start], board[end] = ".", board[start]
        return Breakthrough("".join(board), self.columns, self.opponent)

    def evaluate(self, player: int) -> float:
        lead = self.board.count("X") - self.board.count("O")
        return (lead if player == 1 else -lead) / (abs(lead) + 4)

    @property
    def cells(self) -> dict[str, str | None]:
        return {n: None if p == "." else p for n, p in zip(self._names, self.board, strict=True)}

    @property
    def layout(self) -> list[list[str]]:
        return [self._names[n : n + self.columns] for n in range(0, len(self.board), self.columns)]


def breakthrough(rows: int = 8, columns: int = 8) -> Breakthrough:
    """Move a piece one row forward. It captures only diagonally. Reach the far row to win."""
    if not (5 <= rows <= 20 and 2 <= columns <= 20):
        raise noughts.NoughtsError("rows goes from 5 to 20, and columns from 2 to 20.")
    return Breakthrough("O" * 2 * columns + "." * (rows - 4) * columns + "X" * 2 * columns, columns)


@noughts.hookimpl
def noughts_variants() -> dict[str, Callable[..., noughts.State]]:
    return {"breakthrough": breakthrough}
