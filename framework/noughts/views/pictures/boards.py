"""Draws a position, at any size from a tree's node to a slide."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields, is_dataclass
from itertools import accumulate
from math import dist

from noughts.core import layout, optional, placement
from noughts.core.state import State, described
from noughts.core.wording import clipped
from noughts.views.pictures import cell_shapes
from noughts.views.pictures.sketch import Point, Sketch, Style, text_width

MARK_COLOURS = {"X": "x", "O": "o"}


@dataclass(frozen=True)
class Notes:
    """Tints, labels and headings to draw on a board."""

    tints: Mapping[str, Style] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)  # may run to several lines
    headings: bool = False
    arrow: Sequence[str] = ()  # the cells through which a piece has moved


def stressed(cells: Sequence[str]) -> dict[str, Style]:
    return dict.fromkeys(cells, Style(fill="accent", opacity=0.3))


def of_move(before: State, move: str, after: State) -> Notes:
    """Return notes that show what a move did: the cells that it changed, and a piece's path."""
    arrow = placement.route(before, before.parse(move)) if placement.source(before, move) else ()
    emptied = [name for name in placement.taken(before, move, after)[0] if name not in arrow]
    tints = stressed(placement.touched(before, move, after))
    return Notes(tints, dict.fromkeys(emptied, "×"), arrow=arrow[:2])


def labels_for(state: State, texts: Mapping[str, str]) -> dict[str, str]:
    """Return a label for each cell from its moves' texts. Moves that share a cell are named."""
    places = placement.places(state)
    moves_at = Counter(cell for cell, _ in places.values())
    labels: dict[str, str] = {}
    for move, (cell, _) in places.items():
        if move in texts:
            name = f"{move.removeprefix(cell) or move} " if moves_at[cell] > 1 else ""
            labels[cell] = f"{labels.get(cell, '')}{name}{texts[move]}\n"
    return labels


def figure_for(state: State, longest: float, fold: bool = False) -> "GridFigure | TextFigure":
    """Return a figure of the state, about `longest` points across.

    With `fold`, the figure is compact. For example, a cube's layers are arranged in a square.
    """
    figure = GridFigure if layout.panels(state) else TextFigure
    return figure(state, longest, fold)


class TextFigure:
    """Draws a state that has no layout as text."""

    def __init__(self, state: State, longest: float, fold: bool) -> None:
        lines = described(state).splitlines()
        if fold and is_dataclass(state) and lines == [repr(state)]:  # a tree shows who is to move
            names = [item.name for item in fields(state) if item.repr and item.name != "player"]
            lines = [f"{name}={getattr(state, name)!r}" for name in names]
        self.lines = [clipped(line, 44) for line in lines[:12]] or [""]
        self.size = min(13, max(8.5, longest / 8))
        self.width = max(text_width(line, self.size) for line in self.lines) + self.size
        self.height = (1.3 * len(self.lines) + 0.7) * self.size

    def draw(self, sketch: Sketch, x: float, y: float, notes: Notes) -> None:
        sketch.box(x, y, self.width, self.height, Style("rule", 0.8, "paper"))
        for row, line in enumerate(self.lines):
            at = x + self.size / 2, y + (1 + 1.3 * row) * self.size
            sketch.text(at, line, self.size, anchor="start")


class GridFigure:
    def __init__(self, state: State, longest: float, fold: bool) -> None:
        self.state = state
        self.kind = layout.kind(state)
        self.bands = layout.panels(state)
        if fold and self.kind == "layers":
            layers = self.bands[0]
            across = round(len(layers) ** 0.5 + 0.49)
            self.bands = [layers[i : i + across] for i in range(0, len(layers), across)]
        grid = self.bands[0][0]
        shapes = optional.cell_shapes(state)
        self.shapes = {name: shape for name, shape in shapes.items() if shape != "faint"}
        self.faint = shapes.keys() - self.shapes.keys()
        self.colours = dict(
            zip(map(state.mark, (1, 2)), optional.side_colours(state), strict=False)
        )
        self.across, self.down = map(_edges, layout.thin_tracks(grid, self.shapes))
        self.columns, self.rows = self.across[-1], self.down[-1]  # in whole cells
        self.gap = 0.25 if self.kind == "boards" else 0.4 if fold else 0.9  # in cells
        wide = len(self.bands[0]) * (self.columns + self.gap) - self.gap
        high = len(self.bands) * (self.rows + self.gap) - self.gap
        self.cell = longest / max(wide, high)
        self.width, self.height = wide * self.cell, high * self.cell
        self.first_layer = 1

    def layers(self) -> Iterator["GridFigure"]:
        """Yield a figure for each layer of a cube, so that a narrow page can wrap them."""
        for number, grid in enumerate(self.bands[0], 1):
            layer = copy(self)
            layer.bands, layer.first_layer = [[grid]], number
            layer.width = self.columns * self.cell
            yield layer

    def draw(self, sketch: Sketch, x: float, y: float, notes: Notes) -> None:
        cell, marks = self.cell, optional.cells(self.state)
        owners = iter(optional.owners(self.state))
        places = placement.places(self.state) if self.kind == "boards" else {}
        open_cells = {name for name, _ in places.values()}
        noted = {*notes.tints, *notes.labels}
        centres: dict[str, Point] = {}
        for down, band in enumerate(self.bands):
            for across, grid in enumerate(band):
                left = x + across * (self.columns + self.gap) * cell
                top = y + down * (self.rows + self.gap) * cell
                own = {
                    name: (left + self._x(column), top + self._y(row))
                    for row, names in enumerate(grid)
                    for column, name in enumerate(names)
                }
                centres |= own
                self._frame(sketch, left, top, playable=not open_cells.isdisjoint(own))
                owner = next(owners, None)
                for name, centre in own.items():
                    if marks.get(name) or self.shapes or name in noted:
                        faint = owner is not None or name in self.faint
                        self._cell(sketch, centre, name, marks.get(name), notes, faint)
                if owner:
                    middle = left + self.columns * cell / 2, top + self.rows * cell / 2
                    draw_mark(sketch, middle, 1.15 * self.rows * cell, owner)
                if notes.headings:
                    self._headings(sketch, grid, left, top, down, across)
        if path := [centres[name] for name in notes.arrow if name in centres]:
            self._arrow(sketch, path[0], path[-1])
        line = placement.winning_line(self.state)
        self._winning_line(sketch, [centres[name] for name in line if name in centres])

    def _arrow(self, sketch: Sketch, start: Point, end: Point) -> None:
        """Draw a line from the cell that a piece left to the edge of the piece."""
        share = 1 - 0.38 * self.cell / (dist(start, end) or self.cell)
        tip = start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
        sketch.circle(start, self.cell / 10, Style(fill="ink"))
        sketch.line([start, tip], Style("ink", self.cell / 14))

    def _x(self, column: int) -> float:
        return self.cell * _middle(self.across, column)

    def _y(self, row: int) -> float:
        return self.cell * _middle(self.down, row)

    def _frame(self, sketch: Sketch, left: float, top: float, playable: bool) -> None:
        if self.shapes:  # the shapes already show where the cells are
            return
        width, height = self.columns * self.cell, self.rows * self.cell
        thin = Style("rule", min(1, self.cell / 20))
        sketch.box(left, top, width, height, Style(fill="paper"))
        for row in range(1, len(self.down) - 1):
            sketch.line([(left, y := top + row * self.cell), (left + width, y)], thin)
        for column in range(1, len(self.across) - 1):
            sketch.line([(x := left + column * self.cell, top), (x, top + height)], thin)
        edge = Style("ink", min(2, self.cell / 10)) if playable else Style("rule", 1.4 * thin.width)
        sketch.box(left, top, width, height, edge)

    def _cell(
        self, sketch: Sketch, centre: Point, name: str, mark: str | None, notes: Notes, faint: bool
    ) -> None:
        (x, y), cell = centre, self.cell
        shape = self.shapes.get(name, "")
        if name in notes.tints:
            width, height = (cell * share for share in cell_shapes.extent(shape))
            sketch.box(x - width / 2, y - height / 2, width, height, notes.tints[name])
        if mark == optional.BLOCKED:
            cell_shapes.draw_blocked(sketch, centre, cell)
        elif mark and mark in self.colours and shape in ("", "disc"):
            is_second = mark == self.state.mark(2) and "white" not in self.colours.values()
            cell_shapes.draw_piece(sketch, centre, cell, self.colours[mark], is_second)
        elif shape and name not in notes.labels and (shape != "disc" or mark in (None, "X", "O")):
            colour = self.colours.get(mark) or MARK_COLOURS.get(mark, "ink") if mark else None
            cell_shapes.draw(sketch, centre, cell, shape, colour)
        elif mark:
            if shape == "disc":
                cell_shapes.draw(sketch, centre, cell, shape, None)
            draw_mark(sketch, centre, cell, str(mark), 0.3 if faint else 1)
        if lines := notes.labels.get(name, "").splitlines():
            size = min(12, cell / 2.4, *(0.8 * cell / text_width(line, 1) for line in lines))
            for row, line in enumerate(lines):
                sketch.text((x, y + (row - (len(lines) - 1) / 2) * 1.3 * size), line, size)

    def _headings(
        self, sketch: Sketch, grid: layout.Grid, left: float, top: float, down: int, across: int
    ) -> None:
        letters, numbers = layout.headings(grid)
        size = min(11, 0.55 * self.cell)
        for column, letter in enumerate(letters if down == 0 else ()):
            sketch.text((left + self._x(column), top - 9), letter, size, "muted")
        for row, number in enumerate(numbers if across == 0 else ()):
            sketch.text((left - 5, top + self._y(row)), number, size, "muted", "end")
        if self.kind == "layers":
            below = left + self.columns * self.cell / 2, top + self.rows * self.cell + 10
            sketch.text(below, f"layer {self.first_layer + across}", 10, "muted")

    def _winning_line(self, sketch: Sketch, points: list[Point]) -> None:
        if self.kind == "layers":  # flattened, a line through the layers is not straight
            for x, y in points:
                half = self.cell / 2
                sketch.box(x - half, y - half, self.cell, self.cell, Style("ink", self.cell / 12))
        elif points:
            weight = max(1, self.cell / (5 if self.kind == "boards" else 11))
            sketch.line([points[0], points[-1]], Style("ink", weight, opacity=0.7))


def _edges(is_thin: list[bool]) -> list[float]:
    """Return the positions of the edges of the columns or rows, measured in cells."""
    return [*accumulate((cell_shapes.THIN if thin else 1 for thin in is_thin), initial=0.0)]


def _middle(edges: list[float], index: int) -> float:
    """Return the centre of a column or row. Those beyond `edges` are one cell wide."""
    beyond = index + 1.5 - len(edges)
    return edges[-1] + beyond if beyond > 0 else (edges[index] + edges[index + 1]) / 2


def draw_mark(sketch: Sketch, centre: Point, cell: float, mark: str, opacity: float = 1) -> None:
    (x, y), reach = centre, 0.26 * cell
    style = Style(MARK_COLOURS.get(mark), max(1, cell / 10), opacity=opacity)
    if mark == "X":
        sketch.line([(x - reach, y - reach), (x + reach, y + reach)], style)
        sketch.line([(x - reach, y + reach), (x + reach, y - reach)], style)
    elif mark == "O":
        sketch.circle(centre, 1.1 * reach, style)
    else:
        sketch.text(centre, mark, min(0.6, 0.85 / text_width(mark, 1)) * cell)
