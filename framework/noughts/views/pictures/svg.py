"""Converts a sketch to SVG that takes its colours from the page's theme."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from itertools import groupby

from noughts.views.pictures.sketch import FONT, Area, Circle, Outline, Sketch, Style, Target, Text

# Sizes in pixels for a picture's smallest text. A picture shrinks to fit, down to SMALLEST. If it
# is still too wide, it scrolls, and is shown at READABLE.
SMALLEST, READABLE = 8, 10.5
_ROLE = re.compile(r"var\(--nx-(\w+)\)(?=[^<>]*>)")  # only within a tag, so never in a user's text


def document(sketch: Sketch, colours: Mapping[str, str]) -> str:
    """Return a standalone SVG file with fixed colours."""
    drawn = _ROLE.sub(lambda role: colours[role[1]], "".join(_drawn(sketch)))
    width, height = round(sketch.width), round(sketch.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONT}, Verdana, sans-serif" '
        f'stroke-linecap="round"><rect width="100%" height="100%" fill="#fff"/>{drawn}</svg>'
    )


def _drawn(sketch: Sketch) -> list[str]:
    runs = groupby(sketch.shapes, key=lambda shape: shape.style)
    paths = [f'<path d="{"".join(map(_outline, run))}" style="{_css(s)}"/>' for s, run in runs]
    return [*paths, *map(_text, sketch.texts)]


def markup(sketch: Sketch, name: str, zoom: float = 1) -> str:
    parts = [*_drawn(sketch), *map(_target, sketch.targets)]
    areas = {"focus": sketch.focus, "start": sketch.start}
    parts += [_area(role, area) for role, area in areas.items() if area]
    return (
        f'<svg viewBox="0 0 {sketch.width:.0f} {sketch.height:.0f}" aria-label="{escape(name)}" '
        f'role="{"group" if sketch.targets else "img"}" font-family="{FONT}, Verdana, sans-serif" '
        f'style="{widths(sketch, zoom)}" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(parts)}</svg>'
    )


def widths(sketch: Sketch, zoom: float) -> str:
    """Return the CSS `width` and `min-width` of a sketch. 100% is the available width."""
    text = min((text.size for text in sketch.texts if text.text), default=12)
    fitted, scrolled = (round(sketch.width * size / max(text, 8)) for size in (SMALLEST, READABLE))
    least = f"clamp({fitted}px,({fitted}px - 100%)*{scrolled},{scrolled}px)"
    return f"width:{zoom * sketch.width:.0f}px;min-width:{least}"


def _area(role: str, area: Area) -> str:
    x, y, width, height = map(round, area)
    return f'<rect data-{role}="" x="{x}" y="{y}" width="{width}" height="{height}" fill="none"/>'


def _text(text: Text) -> str:
    x, y = text.baseline
    css = f"font-size:{text.size:.1f}px;fill:var(--nx-{text.colour});text-anchor:{text.anchor}"
    if text.bold:
        css += ";font-weight:bold"
    return f'<text x="{x:.1f}" y="{y:.1f}" style="{css}">{escape(text.text)}</text>'


def _target(target: Target) -> str:
    return (
        f'<rect x="{target.at[0]:.0f}" y="{target.at[1]:.0f}" width="{target.width:.0f}" '
        f'height="{target.height:.0f}" rx="4" data-key="{target.key}" role="button" tabindex="0" '
        f'data-lm-suppress-shortcuts="true"><title>{escape(target.name)}</title></rect>'
    )


def _outline(shape: Outline | Circle) -> str:
    if isinstance(shape, Circle):
        (x, y), r = shape.centre, round(shape.radius, 1)
        return f"M{x - r:.1f} {y:.1f}a{r} {r} 0 0 0 {2 * r} 0a{r} {r} 0 0 0 {-2 * r} 0"
    points = " ".join([f"{x:.1f} {y:.1f}" for x, y in shape.points])
    return f"M{points}Z" if shape.closed else f"M{points}"


@lru_cache
def _css(style: Style) -> str:
    css = f"fill:var(--nx-{style.fill})" if style.fill else "fill:none"
    if style.stroke:
        css += f";stroke:var(--nx-{style.stroke});stroke-width:{style.width:.2f}"
    if style.dashed:
        css += f";stroke-dasharray:{2.5 * style.width:.1f} {3 * style.width:.1f}"
    if style.opacity < 1:
        css += f";opacity:{style.opacity:.2f}"
    return css
