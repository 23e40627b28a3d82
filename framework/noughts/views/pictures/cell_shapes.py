"""Draws cells that are not squares: discs, dots, and the lines between dots."""

from noughts.views.pictures.sketch import Point, Sketch, Style

THIN = 0.35  # the share of a cell that a row or a column of dots takes


def extent(shape: str) -> tuple[float, float]:
    """Return a shape's width and height, measured in cells."""
    is_narrow, is_low = shape in ("dot", "vertical"), shape in ("dot", "horizontal")
    return THIN if is_narrow else 1, THIN if is_low else 1


def draw(sketch: Sketch, centre: Point, cell: float, shape: str, colour: str | None) -> None:
    """Draw a cell's shape. If `colour` is None, the cell is drawn as empty."""
    (x, y), empty = centre, Style("rule", min(1, cell / 20), dashed=shape != "disc")
    if shape == "dot":
        sketch.circle(centre, 0.1 * cell, Style(fill="ink"))
    elif shape == "disc":
        sketch.circle(centre, 0.43 * cell, Style(fill=colour) if colour else empty)
        if colour == "o":  # so that the players differ in black and white too
            sketch.circle(centre, 0.22 * cell, Style("paper", cell / 10))
    else:
        dx, dy = (cell / 2, 0.0) if shape == "horizontal" else (0.0, cell / 2)
        ends = [(x - dx, y - dy), (x + dx, y + dy)]
        sketch.line(ends, Style(colour, cell / 9) if colour else empty)


def draw_piece(sketch: Sketch, centre: Point, cell: float, colour: str, ringed: bool) -> None:
    """Draw a disc in the colour of its side. A ring tells two dark colours apart in print."""
    sketch.circle(centre, 0.38 * cell, Style("muted", min(1, cell / 16), colour))
    if ringed:
        sketch.circle(centre, 0.2 * cell, Style("rule", cell / 14))


def draw_blocked(sketch: Sketch, centre: Point, cell: float) -> None:
    sketch.box(centre[0] - cell / 2, centre[1] - cell / 2, cell, cell, Style(fill="muted"))
