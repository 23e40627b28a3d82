"""Draws small line charts as sketches, so that they follow a page's theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from noughts.core.plots import Plot
from noughts.views.pictures.sketch import Point, Sketch, Style, Target, text_width

WIDTH, HEIGHT = 320, 170


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[Point]
    colour: str
    dashed: bool = False


def ticks(low: float, high: float, whole: bool = False) -> list[float]:
    """Return round numbers that span a range, for the ticks of an axis."""
    high = max(high, low + 1)
    power = 10.0 ** floor(log10((high - low) / 6))
    step = max(next(power * n for n in (1, 2, 5, 10) if 6 * power * n >= high - low), whole)
    return [round(step * n, 9) for n in range(floor(low / step), ceil(high / step - 1e-9) + 1)]


def of_plot(plot: Plot) -> Sketch:
    """Return a chart of a plot. Lines after the third are dashed."""
    colours = iter(("x", "o", "good", "ink", "muted", "bad"))
    series = [
        Series(name, list(enumerate(numbers, 1)), next(colours), dashed=number > 2)
        for number, (name, numbers) in enumerate(plot.lines.items())
    ]
    numbers = [0, *(y for one in plot.lines.values() for y in one)]
    return chart(plot.title, plot.across, series, plot.log, (min(numbers), max(numbers)))


def chart(
    title: str,
    across: str,
    series: Sequence[Series],
    log: bool = False,
    span: tuple[float, float] | None = None,
    ringed: Sequence[Point] = (),
    targets: Sequence[str] = (),
    chosen: int | None = None,
) -> Sketch:
    """Return a line chart. `targets` names a strip to click at each whole x from 0."""
    xs, ys = zip(*(point for one in series for point in one.points), strict=True)
    scale = log10 if log else float
    if log:
        levels = [10.0**power for power in range(max(1, ceil(log10(max(ys)))) + 1)]
    else:
        levels = ticks(*span) if span else ticks(0, max(ys), whole=True)
    first, last = min(xs), max(*xs, min(xs) + 1)
    labels = [f"{level + 0:,.10g}".replace("-", "−") for level in levels]
    left, top = 14 + max(text_width(label, 10) for label in labels), 34
    low, high = scale(levels[0]), scale(levels[-1])

    def placed(point: Point) -> Point:
        x = left + 6 + (WIDTH - left - 30) * (point[0] - first) / (last - first)
        return x, top + HEIGHT * (high - scale(point[1])) / (high - low)

    sketch = Sketch(max(WIDTH, 16 + text_width(title, 12, bold=True)))
    sketch.text((8, 14), title, 12, anchor="start", bold=True)
    for level, label in zip(levels, labels, strict=True):
        _, y = placed((first, level))
        sketch.line([(left, y), (WIDTH - 16, y)], Style("rule", 0.5))
        sketch.text((left - 5, y), label, 10, "muted", "end")
    for tick in range(int(first), int(last) + 1) if last < 13 else ticks(first, last, whole=True):
        if first <= tick <= last:
            sketch.text(
                (placed((tick, levels[0]))[0], top + HEIGHT + 12), f"{tick:,.0f}", 10, "muted"
            )
    sketch.text(((left + WIDTH) / 2, top + HEIGHT + 27), across, 10, "muted")

    strip = placed((1, levels[0]))[0] - placed((0, levels[0]))[0]
    for number, name in enumerate(targets):
        edge = placed((number, levels[0]))[0] - strip / 2
        sketch.targets.append(Target((edge, top), strip, HEIGHT, number, name))
        if number == chosen:
            sketch.box(edge, top, strip, HEIGHT, Style(fill="accent", opacity=0.35))
    for point in ringed:
        sketch.circle(placed(point), 6, Style("bad", 1.5))

    x, y = 8.0, top + HEIGHT + 46
    for one in series:
        style = Style(one.colour, 2, dashed=one.dashed)
        if points := [*map(placed, one.points)]:
            sketch.line(points, style)
        for point in points if len(points) < 15 and not one.dashed else ():
            sketch.circle(point, 3, Style(fill=one.colour))
        if x + text_width(one.name, 10) + 28 > WIDTH:
            x, y = 8, y + 16
        sketch.line([(x, y), (x + 18, y)], style)
        sketch.text((x + 23, y), one.name, 10, anchor="start")
        x += text_width(one.name, 10) + 36
    sketch.height = y + 12
    return sketch
