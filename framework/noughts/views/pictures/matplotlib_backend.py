"""From a sketch to an image, with matplotlib."""

import io
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import cache
from itertools import groupby
from typing import IO, Any

import numpy
from matplotlib import style as plot_style
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path as Curve
from matplotlib.textpath import text_to_path

from noughts.views.pictures.sketch import (
    COLOURS,
    FONT,
    Circle,
    Outline,
    Sketch,
    Style,
    Text,
    font,
    text_width,
)

Colours = Mapping[str, str]  # by their roles
FORMATS: dict[str, dict[str, Any]] = {
    "svg": {"metadata": {"Date": None}},
    "png": {"pil_kwargs": {"compress_level": 4}},
    "pdf": {},
}
MOST_PIXELS = 10_000_000
_SETTINGS = {"svg.hashsalt": "noughts", "svg.fonttype": "none"}
_ALIGNMENT = {"start": "left", "middle": "center", "end": "right"}
_SHIFT = {"start": 0, "middle": 0.5, "end": 1}  # of a text's width


def write(pages: Iterable[Sketch], file: IO[bytes], ending: str, colours: Colours) -> None:
    """Only a PDF has more than one page."""
    with PdfPages(file) if ending == "pdf" else nullcontext(file) as target:
        for page in pages:
            _write(page, target, ending, colours, scale=3)


def png(sketch: Sketch) -> bytes:
    """The picture for a screen, sharp at twice the usual density."""
    image = io.BytesIO()
    _write(sketch, image, "png", COLOURS, scale=2)
    return image.getvalue()


def _write(sketch: Sketch, file: Any, ending: str, colours: Colours, scale: float) -> None:
    scale = min(scale, (MOST_PIXELS / (sketch.width * sketch.height)) ** 0.5, 60_000 / sketch.width)
    # The reader's own settings for plots, such as LaTeX or a tight box, would spoil the layout.
    with plot_style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _figure(sketch, colours, real_text=ending != "png")
        figure.savefig(file, format=ending, dpi=72 * scale, facecolor="white", **FORMATS[ending])


def _figure(sketch: Sketch, colours: Colours, real_text: bool) -> Figure:
    figure = Figure(figsize=(sketch.width / 72, sketch.height / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, sketch.width), ylim=(sketch.height, 0))
    axes.set_axis_off()
    curves = [(_curve(shape), shape.style) for shape in sketch.shapes]
    for text in sketch.texts:
        if real_text:
            _write_text(axes, text, colours[text.colour])
        else:  # many times faster, and an image has no use for text that can be selected
            curves += [(curve, Style(fill=text.colour, width=0)) for curve in _letters(text)]
    # One collection draws thousands of shapes in the time that a few dozen patches take.
    for dashed, run in groupby(curves, key=lambda pair: pair[1].dashed):
        paths, styles = zip(*run, strict=True)
        collection = PathCollection(
            paths,
            facecolors=[_colour(colours.get(style.fill or ""), style.opacity) for style in styles],
            edgecolors=[
                _colour(colours.get(style.stroke or ""), style.opacity) for style in styles
            ],
            linewidths=[style.width for style in styles],
            linestyles=[(0, (2.5, 3))] if dashed else "solid",
            capstyle="round",
            joinstyle="round",
            snap=False,
        )
        axes.add_collection(collection, autolim=False)
    return figure


def _write_text(axes: Axes, text: Text, colour: str) -> None:
    axes.text(
        *text.baseline,
        text.text,
        family=[FONT, "sans-serif"],
        size=text.size,
        weight="bold" if text.bold else "normal",
        color=colour,
        horizontalalignment=_ALIGNMENT[text.anchor],
        parse_math=False,
    )


def _letters(text: Text) -> Iterator[Curve]:
    x, y = text.baseline
    x -= text_width(text.text, text.size, text.bold) * _SHIFT[text.anchor]
    for letter in text.text:
        if not letter.isspace() and len((glyph := _glyph(letter, text.bold))[0]):
            yield Curve(glyph[0] * text.size + (x, y), glyph[1])
        x += text_width(letter, text.size, text.bold)


@cache
def _glyph(letter: str, bold: bool) -> tuple[Any, Any]:
    """A letter's outline at size 1, the right way up on a page whose y runs down."""
    points, codes = text_to_path.get_text_path(font(bold), letter)
    return numpy.reshape(points, (-1, 2)) * (1, -1) / text_to_path.FONT_SCALE, codes


def _curve(shape: Outline | Circle) -> Curve:
    if isinstance(shape, Circle):
        return Curve.circle(shape.centre, shape.radius)
    return Curve([*shape.points, *shape.points[: shape.closed]], closed=shape.closed)


@cache
def _colour(code: str | None, opacity: float) -> tuple[float, float, float, float]:
    return to_rgba(code, opacity) if code else (0, 0, 0, 0)
