"""A sketch is a picture held as a list of shapes, measured in points from the top left.

Colours are named by their role, so that a page can follow its theme and a file can be for print.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from math import inf
from typing import Literal, NamedTuple

from noughts.core.wording import printable
from noughts.views import assets

Point = tuple[float, float]
Area = tuple[float, float, float, float]  # left, top, width and height
Anchor = Literal["start", "middle", "end"]
FONT = "DejaVu Sans"  # it comes with matplotlib, and has α, β, ≤ and ∞

# Okabe and Ito's palette, whose hues people with colour blindness can tell apart.
COLOURS = {
    "paper": "#ffffff",
    "ink": "#1f2328",
    "muted": "#656d76",
    "rule": "#afb8c1",
    "band": "#f1f3f6",
    "x": "#0072b2",
    "o": "#d55e00",
    "good": "#00825f",
    "bad": "#b0457f",
    "accent": "#e69f00",
    # A game may give these to its pieces.
    "black": "#0b0b0c",
    "white": "#fbfbfb",
    "red": "#d1342f",
    "yellow": "#f0d23c",
    "green": "#2e9e5b",
    "blue": "#2b6fd6",
    "orange": "#ee8422",
    "purple": "#8a4fbf",
}


class Style(NamedTuple):
    stroke: str | None = None
    width: float = 1
    fill: str | None = None
    opacity: float = 1
    dashed: bool = False


@dataclass(slots=True)
class Outline:
    points: Sequence[Point]
    style: Style
    closed: bool = False


@dataclass(slots=True)
class Circle:
    centre: Point
    radius: float
    style: Style


@dataclass(frozen=True, slots=True)
class Text:
    at: Point  # y is the vertical centre of the text
    text: str
    size: float
    colour: str
    anchor: Anchor
    bold: bool

    @property
    def baseline(self) -> Point:
        return self.at[0], self.at[1] + 0.36 * self.size


@dataclass(frozen=True, slots=True)
class Target:
    """An area that a page lets the reader click."""

    at: Point
    width: float
    height: float
    key: int
    name: str


@dataclass
class Sketch:
    width: float = 0
    height: float = 0
    shapes: list[Outline | Circle] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)  # drawn over the shapes
    targets: list[Target] = field(default_factory=list)
    focus: Area | None = None  # what a page should keep in view
    start: Area | None = None  # what a page should show first, if not the left edge

    def paste(self, other: "Sketch", x: float, y: float) -> None:
        """Copy another sketch onto this one, which grows to hold it."""

        def moved(point: Point) -> Point:
            return point[0] + x, point[1] + y

        self.shapes += [
            Circle(moved(shape.centre), shape.radius, shape.style)
            if isinstance(shape, Circle)
            else Outline([(a + x, b + y) for a, b in shape.points], shape.style, shape.closed)
            for shape in other.shapes
        ]
        self.texts += [replace(text, at=moved(text.at)) for text in other.texts]
        self.targets += [replace(target, at=moved(target.at)) for target in other.targets]
        self.width = max(self.width, x + other.width)
        self.height = max(self.height, y + other.height)

    def scaled(self, factor: float) -> "Sketch":
        def moved(point: Point) -> Point:
            return factor * point[0], factor * point[1]

        copy = Sketch(factor * self.width, factor * self.height)
        for shape in self.shapes:
            style = shape.style._replace(width=factor * shape.style.width)
            if isinstance(shape, Circle):
                copy.circle(moved(shape.centre), factor * shape.radius, style)
            else:
                copy.shapes.append(Outline([*map(moved, shape.points)], style, shape.closed))
        copy.texts = [replace(one, at=moved(one.at), size=factor * one.size) for one in self.texts]
        return copy

    def line(self, points: Sequence[Point], style: Style) -> None:
        self.shapes.append(Outline(points, style))

    def polygon(self, points: Sequence[Point], style: Style) -> None:
        self.shapes.append(Outline(points, style, closed=True))

    def box(self, x: float, y: float, width: float, height: float, style: Style) -> None:
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], style)

    def circle(self, centre: Point, radius: float, style: Style) -> None:
        self.shapes.append(Circle(centre, radius, style))

    def text(
        self,
        at: Point,
        text: str,
        size: float = 11,
        colour: str = "ink",
        anchor: Anchor = "middle",
        bold: bool = False,
    ) -> None:
        self.texts.append(Text(at, printable(text), size, colour, anchor, bold))

    def paragraph(
        self, x: float, y: float, text: str, width: float, size: float = 11, colour: str = "ink"
    ) -> float:
        """Write wrapped text with its top left corner at (x, y), and return its bottom y."""
        for line in wrapped(text, width, size):
            self.text((x, y + 0.7 * size), line, size, colour, "start")
            y += 1.4 * size
        return y


@dataclass
class Group(Sketch):
    """A sketch made of other sketches. It keeps its `parts`, so a page can rearrange them."""

    parts: Sequence[Sketch] = ()
    across: bool = False


@dataclass
class Passage(Sketch):
    """A sketch of wrapped text. It keeps its `words`, so a page can wrap them again."""

    words: str = ""
    size: float = 12
    colour: str = "ink"
    margin: float = 12


def beside(*sketches: Sketch, gap: float = 0, width: float = inf) -> Sketch:
    """Return the sketches side by side, wrapped into more rows if they exceed `width`."""
    whole, x, y = Group(parts=sketches, across=True), 0.0, 0.0
    for sketch in sketches:
        if x and x + sketch.width > width:
            x, y = 0, whole.height
        whole.paste(sketch, x, y)
        x += sketch.width + gap
    return whole


def stacked(*sketches: Sketch) -> Sketch:
    whole = Group(parts=sketches)
    for sketch in sketches:
        whole.paste(sketch, 0, whole.height)
    return whole


def passage(
    text: str, width: float, size: float = 12, colour: str = "ink", margin: float = 12
) -> Sketch:
    """Return a sketch of wrapped text with a margin."""
    sketch = Passage(width, words=text, size=size, colour=colour, margin=margin)
    sketch.height = sketch.paragraph(margin, 6, text, width - 2 * margin, size, colour) + 6
    return sketch


@lru_cache(maxsize=10_000)
def text_width(text: str, size: float, bold: bool = False) -> float:
    widths = _letter_widths(bold)  # letters that the font lacks are assumed to be square
    return size * sum(widths.get(letter, 1) for letter in printable(text))


def wrapped(text: str, width: float, size: float) -> list[str]:
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split(" "):
            if line.strip() and text_width(line + word, size) > width:
                lines.append(line.rstrip())
                line = ""
            line += word + " "
        lines.append(line.rstrip())
    return lines


@cache
def _letter_widths(bold: bool) -> dict[str, float]:
    """Return each letter's width at size 1, as measured by `scripts/measure_font.py`."""
    table = json.loads(assets.text("letter-widths.json"))["bold" if bold else "normal"]
    return {letter: int(width) / 1000 for width, letters in table.items() for letter in letters}
