"""Reads the optional parts of a state that say how its board looks.

A `layout` nests cell names. Two deep, it is the rows of one grid; three deep, layers that stack
into a cube; four deep, rows of grids.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from noughts.core.state import State

Grid = Sequence[Sequence[str]]
Kind = Literal["grid", "layers", "boards"]


def cells(state: State) -> Mapping[str, str | None]:
    """Each cell's mark; empty for a game without cells."""
    found = getattr(state, "cells", None)
    return found if isinstance(found, Mapping) else {}


def kind(state: State) -> Kind | None:
    inner: Any = getattr(state, "layout", None)
    depth = 0
    while isinstance(inner, list | tuple) and inner:
        inner, depth = inner[0], depth + 1
    kinds: dict[int, Kind] = {2: "grid", 3: "layers", 4: "boards"}
    return kinds.get(depth)


def panels(state: State) -> Sequence[Sequence[Grid]]:
    """Any layout as rows of grids; empty for a game without one."""
    layout: Any = getattr(state, "layout", None)
    nested: dict[Kind | None, Sequence[Sequence[Grid]]]
    nested = {"grid": [[layout]], "layers": [layout], "boards": layout, None: []}
    return nested[kind(state)]


def changed(before: State, after: State) -> list[str]:
    """The cells that differ between two positions."""
    old = cells(before)
    return [name for name, mark in cells(after).items() if mark != old.get(name)]


def places(state: State) -> dict[str, tuple[str, str | None]]:
    """For each move that belongs to one cell, in notation: that cell, and the mark it gets."""
    marks = cells(state) if kind(state) else {}
    found: dict[str, tuple[str, str | None]] = {}
    for move in state.legal_moves if marks else ():
        notation = state.notation(move)
        name, _, mark = notation.partition("=")
        if name in marks:
            found[notation] = name, mark or state.mark(state.player)
        elif len(names := changed(state, after := state.play(move))) == 1:
            found[notation] = names[0], cells(after)[names[0]]
    return found


def winning_line(state: State) -> Sequence[str]:
    """The cells of the line that ended the game, if a line did."""
    if state.winner is None:
        return ()
    own: Sequence[str] | None = getattr(state, "winning_line", None)
    if own is not None:
        return own
    marks = cells(state)
    lines: Sequence[Sequence[str]] = getattr(state, "lines", ()) if marks else ()
    for line in lines:
        if marks[line[0]] and all(marks[cell] == marks[line[0]] for cell in line):
            return line
    return ()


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


def as_text(state: State) -> str:
    """The board in plain characters."""
    marks = cells(state)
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
