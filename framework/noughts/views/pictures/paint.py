"""From a sketch to an image, with matplotlib."""

import io
import pathlib
import warnings
from typing import IO

from matplotlib import style as plot_style
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path as Curve

from noughts.core.display import Path
from noughts.core.errors import NoughtsError
from noughts.views.pictures.sketch import COLOURS, FONT, Circle, Outline, Sketch

FORMATS = ("svg", "png", "pdf")
MOST_PIXELS = 12_000_000
_ALIGNMENT = {"start": "left", "middle": "center", "end": "right"}


def save(sketch: Sketch, path: Path) -> None:
    target = pathlib.Path(path).expanduser()
    ending = target.suffix.lower().lstrip(".")
    if ending not in FORMATS:
        raise NoughtsError(f"A picture's name ends in .svg, .png or .pdf, unlike {target.name!r}.")
    image = io.BytesIO()
    _write(sketch, image, ending, scale=3)
    try:
        target.write_bytes(image.getvalue())
    except OSError as error:
        raise NoughtsError(f"Cannot save {target}: {error.strerror}.") from None


def png(sketch: Sketch) -> bytes:
    """The picture for a screen, sharp at twice the usual density."""
    image = io.BytesIO()
    _write(sketch, image, "png", scale=2)
    return image.getvalue()


def _write(sketch: Sketch, file: IO[bytes], ending: str, scale: float) -> None:
    scale = min(scale, (MOST_PIXELS / (sketch.width * sketch.height)) ** 0.5, 60_000 / sketch.width)
    # The reader's own settings for plots, such as LaTeX or a tight box, would spoil the layout.
    with plot_style.context(["default", {"svg.hashsalt": "noughts"}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        undated = {"Date": None} if ending == "svg" else None
        _figure(sketch).savefig(
            file, format=ending, dpi=72 * scale, facecolor=COLOURS["paper"], metadata=undated
        )


def _figure(sketch: Sketch) -> Figure:
    figure = Figure(figsize=(sketch.width / 72, sketch.height / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, sketch.width), ylim=(sketch.height, 0))
    axes.set_axis_off()
    styles = [shape.style for shape in sketch.shapes]
    # One collection draws thousands of shapes in the time that a few dozen patches take.
    shapes = PathCollection(
        [_curve(shape) for shape in sketch.shapes],
        facecolors=[_colour(style.fill, style.opacity) for style in styles],
        edgecolors=[_colour(style.stroke, style.opacity) for style in styles],
        linewidths=[style.width for style in styles] or [1],
        linestyles=[(0, (2.5, 3)) if style.dashed else "solid" for style in styles] or "solid",
        capstyle="round",
        joinstyle="round",
        snap=False,
    )
    axes.add_collection(shapes, autolim=False)
    for text in sketch.texts:
        axes.text(
            text.at[0],
            text.at[1] + 0.36 * text.size,
            text.text,
            family=FONT,
            size=text.size,
            weight="bold" if text.bold else "normal",
            color=COLOURS[text.colour],
            horizontalalignment=_ALIGNMENT[text.anchor],
            parse_math=False,
        )
    return figure


def _curve(shape: Outline | Circle) -> Curve:
    if isinstance(shape, Circle):
        return Curve.circle(shape.centre, shape.radius)
    return Curve([*shape.points, *shape.points[: shape.closed]], closed=shape.closed)


def _colour(role: str | None, opacity: float) -> tuple[float, float, float, float]:
    return to_rgba(COLOURS[role], opacity) if role else (0, 0, 0, 0)
