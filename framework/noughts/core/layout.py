"""How a state's cells are arranged, and the board as text.

A `layout` nests cell names. Two deep, it is the rows of one grid; three deep, layers that stack
into a cube; four deep, rows of grids.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, Literal

from noughts.core import optional

Grid = Sequence[Sequence[str]]
Kind = Literal["grid", "layers", "boards"]


def kind(state: object) -> Kind | None:
    inner: Any = optional.layout(state)
    depth = 0
    while isinstance(inner, list | tuple) and inner:
        inner, depth = inner[0], depth + 1
    kinds: dict[int, Kind] = {2: "grid", 3: "layers", 4: "boards"}
    return kinds.get(depth)


def panels(state: object) -> Sequence[Sequence[Grid]]:
    """Any layout as rows of grids; empty for a game without one."""
    layout: Any = optional.layout(state)
    nested: dict[Kind | None, Sequence[Sequence[Grid]]]
    nested = {"grid": [[layout]], "layers": [layout], "boards": layout, None: []}
    return nested[kind(state)]


def headings(grid: Grid) -> tuple[list[str], list[str]]:
    """A grid's column letters and row numbers, where its cells are named like `b2`."""
    columns = [name.strip("0123456789") for name in grid[0]]
    rows = [row[0].rpartition(columns[0] or " ")[2] for row in grid]
    fits = all(
        letter and name.endswith(letter + number)
        for row, number in zip(grid, rows, strict=True)
        for name, letter in zip(row, columns, strict=False)
    )
    return (columns, rows) if fits and all(rows) else ([], [])


def as_text(state: object) -> str:
    """The board in plain characters."""
    marks = optional.cells(state)
    gap = " | " if kind(state) == "boards" else "    "
    lines: list[str] = []
    for band in panels(state):
        numbers = headings(band[0])[1]
        margin = max(map(len, numbers), default=-1) + 1
        if lines:
            rules = ("-" * (2 * len(grid[0]) - 1) for grid in band)
            lines.append(" " * margin + "-+-".join(rules))
        elif numbers:
            if kind(state) == "layers":
                width = 2 * len(band[0][0]) - 1 + len(gap)
                titles = (f"layer {n}".ljust(width) for n in range(1, len(band) + 1))
                lines.append(" " * margin + "".join(titles))
            letters = (" ".join(headings(grid)[0]) for grid in band)
            lines.append(" " * margin + (" " * len(gap)).join(letters))
        for number, rows in zip_longest(numbers, zip(*band, strict=True), fillvalue=""):
            texts = (" ".join(str(marks.get(name) or ".") for name in row) for row in rows)
            lines.append((f"{number} ".rjust(margin) if number else "") + gap.join(texts))
    return "\n".join(line.rstrip() for line in lines)
