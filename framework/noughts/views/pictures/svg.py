"""From a sketch to SVG for a page. It takes its colours from the page's theme."""

from html import escape
from itertools import groupby

from noughts.views.pictures.sketch import FONT, Circle, Outline, Sketch, Style

SMALLEST = 0.62  # how far a picture shrinks to fit, before it scrolls instead


def markup(sketch: Sketch, name: str) -> str:
    width, height = sketch.width, sketch.height
    least = min(width, max(SMALLEST * width, 250)) if width > 480 else 0
    parts = [
        f'<svg viewBox="0 0 {width:.0f} {height:.0f}" role="{"group" if sketch.targets else "img"}" '
        f'aria-label="{escape(name)}" style="width:{width:.0f}px;min-width:{least:.0f}px" '
        f'font-family="{FONT}, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round">'
    ]
    for style, shapes in groupby(sketch.shapes, key=lambda shape: shape.style):
        parts.append(f'<path d="{"".join(map(_outline, shapes))}" style="{_css(style)}"/>')
    for text in sketch.texts:
        parts.append(
            f'<text x="{text.at[0]:.1f}" y="{text.at[1] + 0.36 * text.size:.1f}" '
            f'text-anchor="{text.anchor}" style="font-size:{text.size:.1f}px;'
            f'fill:var(--nx-{text.colour}){";font-weight:bold" * text.bold}">{escape(text.text)}</text>'
        )
    for target in sketch.targets:
        parts.append(
            f'<rect x="{target.at[0]:.0f}" y="{target.at[1]:.0f}" width="{target.width:.0f}" '
            f'height="{target.height:.0f}" rx="4" data-key="{target.key}" role="button" tabindex="0" '
            f'data-lm-suppress-shortcuts="true"><title>{escape(target.name)}</title></rect>'
        )
    if sketch.focus:
        parts.append(
            f'<circle data-focus="" cx="{sketch.focus[0]:.0f}" cy="{sketch.focus[1]:.0f}"/>'
        )
    return "".join(parts) + "</svg>"


def _outline(shape: Outline | Circle) -> str:
    if isinstance(shape, Circle):
        (x, y), r = shape.centre, round(shape.radius, 1)
        return f"M{x - r:.1f} {y:.1f}a{r} {r} 0 0 0 {2 * r} 0a{r} {r} 0 0 0 {-2 * r} 0"
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in shape.points) + "Z" * shape.closed


def _css(style: Style) -> str:
    css = f"fill:var(--nx-{style.fill})" if style.fill else "fill:none"
    if style.stroke:
        css += f";stroke:var(--nx-{style.stroke});stroke-width:{style.width:.2f}"
    css += f";stroke-dasharray:{2.5 * style.width:.1f} {3 * style.width:.1f}" * style.dashed
    return css + f";opacity:{style.opacity:.2f}" * (style.opacity < 1)
