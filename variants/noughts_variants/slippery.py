"""Tic-tac-toe with chance: a mark may land beside the cell at which it was aimed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from noughts import IllegalMove, NoughtsError, State
from noughts_variants.board import SOLVED_LEVELS, Board
from noughts_variants.classic import classic

MISS = 0.25


@dataclass(frozen=True)
class Slippery(State):
    board: Board
    miss: float
    aim: str | None = None  # while chance has yet to say where the mark lands

    has_chance = True

    @property
    def player(self) -> int:
        return self.board.player

    @property
    def winner(self) -> int | None:
        return self.board.winner

    @property
    def is_over(self) -> bool:
        return self.board.is_over

    @property
    def legal_moves(self) -> list[str]:
        return list(self._landings) or self.board.legal_moves

    @property
    def chances(self) -> dict[str, float]:
        return dict(self._landings)

    @cached_property
    def _landings(self) -> dict[str, float]:
        if self.aim is None:
            return {}
        beside = self._free_beside(self.aim)
        odds = {self.aim: 1 - self.miss} | dict.fromkeys(beside, self.miss / len(beside))
        return {cell: probability for cell, probability in odds.items() if probability}

    def _free_beside(self, cell: str) -> list[str]:
        free = self.board.legal_moves
        return [other for other in _neighbours(self.layout)[cell] if other in free]

    def play(self, move: str) -> Slippery:
        move = move if move in self.legal_moves else self.parse(str(move))
        if self.aim is None and self._free_beside(move):
            return Slippery(self.board, self.miss, move)
        return Slippery(self.board.play(move), self.miss)

    def parse(self, text: str) -> str:
        if (cell := self.board.parse(text)) not in self.legal_moves:
            cells = " ".join(self.legal_moves)
            raise IllegalMove(f"A mark aimed at {self.aim} cannot land on {cell}, only on {cells}.")
        return cell

    def evaluate(self, player: int) -> float:
        if self.aim is None:
            return self.board.evaluate(player)
        landings = self._landings.items()
        return sum(odds * self.board.play(cell).evaluate(player) for cell, odds in landings)

    def mark(self, player: int) -> str | None:
        return self.board.mark(player)

    @property
    def cells(self) -> dict[str, str | None]:
        return self.board.cells

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        return self.board.lines

    @property
    def layout(self) -> tuple[Any, ...]:
        return self.board.layout

    @property
    def levels(self) -> dict[str, str]:
        return dict(SOLVED_LEVELS) if len(self.cells) <= 9 else {}

    @property
    def origin(self) -> tuple[str, str] | None:
        """Return the spec and the typed board, or None while a mark has yet to land."""
        spec, text = self.board.origin
        options = [spec.partition(":")[2], "" if self.miss == MISS else f"miss={self.miss}"]
        spec = f"slippery:{','.join(filter(None, options))}".removesuffix(":")
        return None if self.aim else (spec, text)

    def from_board(self, board: object) -> Slippery:
        return Slippery(self.board.from_board(board), self.miss)

    def __repr__(self) -> str:
        spec, text = Slippery(self.board, self.miss).origin or ("", "")
        aim = f", moves={self.aim!r}" if self.aim else ""
        return f"noughts.position({spec!r}, board={text!r}{aim})"


@cache
def _neighbours(rows: tuple[tuple[str, ...], ...]) -> dict[str, list[str]]:
    """Return for each cell the cells that share a side with it, in reading order."""
    at = {(r, c): name for r, row in enumerate(rows) for c, name in enumerate(row)}
    return {
        name: [at[near] for near in [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)] if near in at]
        for (r, c), name in at.items()
    }


def slippery(
    size: int = 3,
    rows: int | None = None,
    columns: int | None = None,
    line: int | None = None,
    first: str = "X",
    miss: float = MISS,
    blocked: str | None = None,
    handicap: str | None = None,
) -> Slippery:
    """Aim at a cell. Your mark may miss, and land on a free cell beside it. A line wins."""
    if not 0 <= miss <= 1:
        raise NoughtsError(f"miss is a chance from 0 to 1, not {miss:g}.")
    return Slippery(classic(size, rows, columns, line, first, blocked, handicap), miss)
