"""Renders a sketch with matplotlib."""

import io
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import cache, lru_cache
from itertools import groupby
from typing import IO, Any

import numpy
from matplotlib import style as plot_style
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path as Curve
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Transform

from noughts.views.pictures.sketch import (
    COLOURS,
    FONT,
    Circle,
    Outline,
    Point,
    Sketch,
    Style,
    Text,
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
    """Write sketches to a file. Only a PDF can have more than one page."""
    with PdfPages(file) if ending == "pdf" else nullcontext(file) as target:
        for page in pages:
            _write(page, target, ending, colours, scale=3)


def png(sketch: Sketch) -> bytes:
    """Return a PNG of the sketch, at twice the usual pixel density."""
    image = io.BytesIO()
    _write(sketch, image, "png", COLOURS, scale=2)
    return image.getvalue()


def _write(sketch: Sketch, file: Any, ending: str, colours: Colours, scale: float) -> None:
    scale = min(scale, (MOST_PIXELS / (sketch.width * sketch.height)) ** 0.5, 60_000 / sketch.width)
    # Ignore the user's plot settings, such as LaTeX or a tight box, which would spoil the layout.
    with plot_style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _figure(sketch, colours, ending)
        figure.savefig(file, format=ending, dpi=72 * scale, facecolor="white", **FORMATS[ending])


def _figure(sketch: Sketch, colours: Colours, ending: str) -> Figure:
    figure = Figure(figsize=(sketch.width / 72, sketch.height / 72))
    onto_page = (
        Affine2D().translate(0, -sketch.height).scale(1 / 72, -1 / 72) + figure.dpi_scale_trans
    )
    curves = [(_curve(shape), shape.style) for shape in sketch.shapes]
    if ending == "pdf":
        figure.add_artist(_Texts(sketch, colours))
    for text in sketch.texts if ending != "pdf" else ():
        if ending == "svg":
            _write_text(figure, text, colours[text.colour], onto_page)
        else:  # outlines are much faster, and a PNG has no selectable text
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
            transform=onto_page,
        )
        figure.add_artist(collection)
    return figure


class _Texts(Artist):
    """Draws all the texts of a PDF page directly, which skips matplotlib's slow text layout."""

    zorder = 3

    def __init__(self, sketch: Sketch, colours: Colours) -> None:
        super().__init__()
        self._content, self._colours = sketch, colours

    def draw(self, renderer: RendererBase) -> None:
        pen = renderer.new_gc()
        for text in (text for text in self._content.texts if text.text):
            pen.set_foreground(_colour(self._colours[text.colour], 1), isRGBA=True)
            x, y = _start_of(text)
            face = _face(text.size, text.bold)
            renderer.draw_text(pen, x, self._content.height - y, text.text, face, 0)
        pen.restore()


@lru_cache
def _face(size: float, bold: bool) -> FontProperties:
    return FontProperties(family=FONT, size=size, weight="bold" if bold else "normal")


def _start_of(text: Text) -> Point:
    x, y = text.baseline
    return x - text_width(text.text, text.size, text.bold) * _SHIFT[text.anchor], y


def _write_text(figure: Figure, text: Text, colour: str, onto_page: Transform) -> None:
    figure.text(
        *text.baseline,
        text.text,
        family=[FONT, "sans-serif"],
        size=text.size,
        weight="bold" if text.bold else "normal",
        color=colour,
        horizontalalignment=_ALIGNMENT[text.anchor],
        parse_math=False,
        transform=onto_page,
    )


def _letters(text: Text) -> Iterator[Curve]:
    x, y = _start_of(text)
    for letter in text.text:
        if not letter.isspace() and len((glyph := _glyph(letter, text.bold))[0]):
            yield Curve(glyph[0] * text.size + (x, y), glyph[1])
        x += text_width(letter, text.size, text.bold)


@cache
def _glyph(letter: str, bold: bool) -> tuple[Any, Any]:
    """Return a letter's outline at size 1, flipped for a page whose y axis points down."""
    points, codes = text_to_path.get_text_path(_face(100, bold), letter)
    return numpy.reshape(points, (-1, 2)) * (1, -1) / text_to_path.FONT_SCALE, codes


def _curve(shape: Outline | Circle) -> Curve:
    if isinstance(shape, Circle):
        return Curve.circle(shape.centre, shape.radius)
    return Curve([*shape.points, *shape.points[: shape.closed]], closed=shape.closed)


@cache
def _colour(code: str | None, opacity: float) -> tuple[float, float, float, float]:
    return to_rgba(code, opacity) if code else (0, 0, 0, 0)
