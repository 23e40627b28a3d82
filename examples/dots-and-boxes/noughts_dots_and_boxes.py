"""Dots and Boxes for noughts: a game with a score and extra turns.

Dots, lines and boxes are all cells of one grid. With one box, its corners are a1, c1, a3 and c3,
its sides b1, a2, c2 and b3, and the box itself is b2.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from string import ascii_lowercase

import noughts
from noughts import Move, NoughtsError, State

SHAPES = {(0, 0): "dot", (0, 1): "horizontal", (1, 0): "vertical"}  # by whether row, column is odd


class Grid:
    def __init__(self, rows: int, columns: int) -> None:
        places = [[(r, c) for c in range(2 * columns + 1)] for r in range(2 * rows + 1)]
        names = {(r, c): f"{ascii_lowercase[c]}{r + 1}" for row in places for r, c in row}
        self.layout = [[names[place] for place in row] for row in places]
        self.shapes = {n: SHAPES[r % 2, c % 2] for (r, c), n in names.items() if not r % 2 & c % 2}
        self.lines = [name for name, shape in self.shapes.items() if shape != "dot"]
        self.sides = {
            name: {names[r - 1, c], names[r, c - 1], names[r, c + 1], names[r + 1, c]}
            for (r, c), name in names.items()
            if name not in self.shapes
        }


grid = cache(Grid)


@dataclass(frozen=True)
class DotsAndBoxes(State):
    size: tuple[int, int]
    drawn: frozenset[str] = frozenset()
    boxes: frozenset[tuple[str, int]] = frozenset()  # each with the player who closed it
    player: int = 1

    has_score = True
    has_extra_turns = True

    @property
    def legal_moves(self) -> list[str]:
        return [line for line in grid(*self.size).lines if line not in self.drawn]

    def play(self, move: str) -> "DotsAndBoxes":
        drawn, sides = self.drawn | {move}, grid(*self.size).sides.items()
        closed = {(box, self.player) for box, own in sides if move in own and own <= drawn}
        player = self.player if closed else self.opponent  # closing a box earns another turn
        return replace(self, drawn=drawn, boxes=self.boxes | closed, player=player)

    @property
    def is_over(self) -> bool:
        return len(self.boxes) == self.size[0] * self.size[1]

    @property
    def points(self) -> tuple[int, int]:
        owners = [owner for _, owner in self.boxes]
        return owners.count(1), owners.count(2)

    def evaluate(self, player: int) -> float:
        """The lead so far."""
        return self.points[player - 1] - self.points[2 - player]

    def utility(self, player: int) -> float:
        return self.evaluate(player) if self.is_over else 0

    @property
    def winner(self) -> int | None:
        return next((player for player in (1, 2) if self.utility(player) > 0), None)

    @property
    def cells(self) -> dict[str, str | None]:
        marks = dict.fromkeys(self.drawn, "#") | {box: self.mark(who) for box, who in self.boxes}
        return {name: marks.get(name) for row in self.layout for name in row}

    @property
    def layout(self) -> list[list[str]]:
        return grid(*self.size).layout

    @property
    def cell_shapes(self) -> dict[str, str]:
        return grid(*self.size).shapes

    @property
    def levels(self) -> dict[str, str]:
        return {"medium": "box-taker", "hard": "alpha-beta:seconds=1,order,cache"}


def dots_and_boxes(rows: int = 3, columns: int = 3) -> DotsAndBoxes:
    """Draw a line between two dots. Closing a box scores a point and earns another turn."""
    if not (1 <= rows <= 6 and 1 <= columns <= 6):
        raise NoughtsError("rows and columns go from 1 to 6.")
    return DotsAndBoxes((rows, columns))


@noughts.bot(variants=["dots-and-boxes"])
def box_taker(state: DotsAndBoxes, turn: noughts.Turn) -> Move:
    """Closes a box if it can, and otherwise leaves as few as it can with three sides."""

    def merit(move: str) -> tuple[float, int, float]:
        after = state.play(move)
        offered = sum(len(own - after.drawn) == 1 for own in grid(*state.size).sides.values())
        return after.evaluate(state.player), -offered, turn.rng.random()

    return max(state.legal_moves, key=merit)


@noughts.hookimpl
def noughts_variants() -> dict[str, Callable[..., State]]:
    return {"dots-and-boxes": dots_and_boxes}


@noughts.hookimpl
def noughts_bots() -> dict[str, Callable[..., Move]]:
    return {"box-taker": box_taker}
