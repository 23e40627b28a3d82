"""From a sketch to SVG for a page. It takes its colours from the page's theme."""

from functools import lru_cache
from html import escape
from itertools import groupby

from noughts.views.pictures.sketch import FONT, Circle, Outline, Sketch, Style, Target, Text

SMALLEST = 0.8  # how far a picture shrinks to fit, before it scrolls instead


def markup(sketch: Sketch, name: str, zoom: float = 1) -> str:
    width = round(sketch.width)
    least = round(SMALLEST * width) if width > 480 else 0
    runs = groupby(sketch.shapes, key=lambda shape: shape.style)
    parts = [f'<path d="{"".join(map(_outline, run))}" style="{_css(s)}"/>' for s, run in runs]
    parts += [*map(_text, sketch.texts), *map(_target, sketch.targets)]
    if sketch.focus:
        parts.append(
            f'<circle data-focus="" cx="{sketch.focus[0]:.0f}" cy="{sketch.focus[1]:.0f}"/>'
        )
    return (
        f'<svg viewBox="0 0 {width} {sketch.height:.0f}" aria-label="{escape(name)}" '
        f'role="{"group" if sketch.targets else "img"}" font-family="{FONT}, Verdana, sans-serif" '
        f'style="width:{zoom * width:.0f}px;min-width:{least}px" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(parts)}</svg>'
    )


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
