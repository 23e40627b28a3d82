"""How a state's cells are arranged, and the board as text.

A `layout` nests cell names. Two deep, it is the rows of one grid; three deep, layers that stack
into a cube; four deep, rows of grids.
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, Literal

from noughts.core import optional

Grid = Sequence[Sequence[str]]
Kind = Literal["grid", "layers", "boards"]
# For a cell of each shape: when it is empty, and when it is marked.
_SIGNS = {"dot": ("+", "+"), "horizontal": (" ", "-"), "vertical": (" ", "|")}


def kind(state: object) -> Kind | None:
    inner: Any = optional.layout(state)
    depth = 0
    while isinstance(inner, list | tuple) and inner:
        inner, depth = inner[0], depth + 1
    kinds: dict[int, Kind] = {2: "grid", 3: "layers", 4: "boards"}
    return kinds.get(depth)


def is_bare_tree(state: object) -> bool:
    """Return whether the game is only a tree of numbers, in which player 1 is MAX."""
    return optional.has_stakes(state) and not kind(state)


def panels(state: object) -> Sequence[Sequence[Grid]]:
    """Return any layout as rows of grids. A game without a layout has no rows."""
    layout: Any = optional.layout(state)
    nested: dict[Kind | None, Sequence[Sequence[Grid]]]
    nested = {"grid": [[layout]], "layers": [layout], "boards": layout, None: []}
    return nested[kind(state)]


def headings(grid: Grid) -> tuple[list[str], list[str]]:
    """Return a grid's column letters and row numbers, if its cells are named like `b2`."""
    columns = [name.strip("0123456789") for name in grid[0]]
    rows = [row[0].rpartition(columns[0] or " ")[2] for row in grid]
    fits = all(
        letter and name.endswith(letter + number)
        for row, number in zip(grid, rows, strict=True)
        for name, letter in zip(row, columns, strict=False)
    )
    return (columns, rows) if fits and all(rows) else ([], [])


def thin_tracks(grid: Grid, shapes: Mapping[str, str]) -> tuple[list[bool], list[bool]]:
    """Return for each column and row whether it holds only dots and the lines between them."""
    columns = zip_longest(*grid, fillvalue="")
    return (
        [{*map(shapes.get, column)} <= {"dot", "vertical"} for column in columns],
        [{*map(shapes.get, row)} <= {"dot", "horizontal"} for row in grid],
    )


def as_text(state: object) -> str:
    """Return the board as plain text."""
    marks, shapes = optional.cells(state), optional.cell_shapes(state)

    def sign(name: str) -> str:
        empty, marked = _SIGNS.get(shapes.get(name, ""), (".", None))
        return str(marked or marks[name]) if marks.get(name) else empty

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
            texts = (" ".join(map(sign, row)) for row in rows)
            lines.append((f"{number} ".rjust(margin) if number else "") + gap.join(texts))
    return "\n".join(line.rstrip() for line in lines)
