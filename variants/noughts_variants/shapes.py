"""The shapes of boards: their cells, and the lines through them."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations, product
from string import ascii_lowercase
from typing import Any

from noughts import NoughtsError

LARGEST = 20


@dataclass(frozen=True)
class Shape:
    """A box of cells, numbered in reading order. A set of cells is an int with a bit for each."""

    sides: tuple[int, ...]  # (rows, columns) or (layers, rows, columns)
    line: int  # how many marks in a row make a line
    blocked: frozenset[str] = frozenset()  # no line runs through these cells

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(_name(*point) for point in product(*map(range, self.sides)))

    @cached_property
    def layout(self) -> tuple[Any, ...]:
        nested: tuple[Any, ...] = self.names
        for side in reversed(self.sides[1:]):
            nested = tuple(nested[i : i + side] for i in range(0, len(nested), side))
        return nested

    @cached_property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        points = set(product(*map(range, self.sides)))
        still = (0,) * len(self.sides)
        # Of two opposite directions, only the one that goes forward in reading order.
        directions = [step for step in product((0, 1, -1), repeat=len(self.sides)) if step > still]
        runs = (
            [tuple(p + i * s for p, s in zip(start, step, strict=True)) for i in range(self.line)]
            for step in directions
            for start in sorted(points)
        )
        named = (tuple(_name(*point) for point in run) for run in runs if run[-1] in points)
        return tuple(filter(self.blocked.isdisjoint, named))

    @cached_property
    def symmetries(self) -> tuple[tuple[int, ...], ...]:
        """Renumberings of the cells that keep every line: rotations, reflections and shuffles.

        Where each line runs right across a square or cube, every axis may be shuffled alike, so
        long as opposite places stay opposite. That takes 4×4×4 from 48 symmetries to 192.
        """
        points = list(product(*map(range, self.sides)))
        numbers, axes = {point: n for n, point in enumerate(points)}, range(len(self.sides))
        shuffles = _shuffles(self.line) if set(self.sides) == {self.line} and self.line <= 5 else []
        found = {
            tuple(numbers[tuple(places[axis][point[axis]] for axis in order)] for point in points)
            for order in permutations(axes)
            if tuple(self.sides[axis] for axis in order) == self.sides
            for shuffle in shuffles or [range(max(self.sides))]
            for places in product(*((shuffle[:side], shuffle[:side][::-1]) for side in self.sides))
        }
        return tuple(one for one in sorted(found) if self.keeps(one, self.blocked))

    def keeps(self, symmetry: tuple[int, ...], cells: Set[str]) -> bool:
        """Return whether a symmetry maps a set of cells to itself."""
        return {self.names[symmetry[self.names.index(name)]] for name in cells} == cells

    @cached_property
    def bits(self) -> dict[str, int]:
        return {name: 1 << number for number, name in enumerate(self.names)}

    @cached_property
    def masks(self) -> tuple[int, ...]:
        """Return each line as a set of cells."""
        return tuple(sum(self.bits[name] for name in line) for line in self.lines)

    @cached_property
    def through(self) -> dict[str, tuple[int, ...]]:
        """Return the lines through each cell."""
        found: dict[str, tuple[int, ...]] = dict.fromkeys(self.names, ())
        for line, mask in zip(self.lines, self.masks, strict=True):
            for name in line:
                found[name] += (mask,)
        return found


@cache
def flat(size: int, rows: int | None, columns: int | None, line: int | None) -> Shape:
    """Return the shape that a flat variant's options describe."""
    for name, value in {"size": size, "rows": rows, "columns": columns}.items():
        if value is not None and not 1 <= value <= LARGEST:
            raise NoughtsError(f"{name} goes from 1 to {LARGEST}, not {value}.")
    sides = rows or size, columns or size
    if line is None:
        line = 3 if min(sides) <= 3 else 4 if min(sides) <= 5 else 5
    if not 2 <= line <= max(sides):
        raise NoughtsError(
            f"A line of {line} makes no game on a {sides[0]}×{sides[1]} board. "
            "line goes from 2 up to the board's longer side."
        )
    return Shape(sides, line)


def _shuffles(side: int) -> list[Any]:
    """Return the permutations of an axis that keep opposite places opposite."""
    orders = permutations(range(side))
    return [
        one for one in orders if all(a + b == side - 1 for a, b in zip(one, one[::-1], strict=True))
    ]


def _name(*point: int) -> str:
    *layer, row, column = point
    return f"{layer[0] + 1 if layer else ''}{ascii_lowercase[column]}{row + 1}"
