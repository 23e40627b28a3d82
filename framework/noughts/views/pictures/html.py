"""Converts a sketch to HTML that follows a notebook's theme and wraps to its width."""

from dataclasses import replace
from functools import cache
from html import escape

from noughts.core.wording import printable
from noughts.views import assets
from noughts.views.pictures import svg
from noughts.views.pictures.sketch import Group, Passage, Sketch

ZOOM = 1.15  # where there is room


def output(sketch: Sketch, text: str, image: str) -> str:
    """Return the HTML for a cell's output. `text` is the alt text, and `image` is a URL.

    Jupyter removes style sheets and SVG from an untrusted notebook, which then shows the image.
    """
    name = escape(printable(text))
    return (
        f'<style>{_styles()}</style><img class="nx-untrusted" alt="{name}" '
        f'width="{sketch.width:.0f}" src="{image}">'
        f'<div class="nx nx-picture tex2jax_ignore mathjax_ignore" role="img" aria-label="{name}" '
        f'style="display:none">{markup(sketch)}</div>'
    )


def markup(sketch: Sketch) -> str:
    """Return a sketch as HTML. The page must include `picture.css`."""
    if isinstance(sketch, Passage):
        return _paragraph(sketch) if sketch.words.strip() else ""
    if isinstance(sketch, Group):
        parts = "".join(map(markup, sketch.parts))
        return f'<div class="nx-{"beside" if sketch.across else "stacked"}">{parts}</div>'
    return _drawing(sketch) if sketch.width else ""


def _drawing(sketch: Sketch) -> str:
    left, _, width, _ = sketch.focus or sketch.start or (0, 0, 0, 0)
    start = f'<span style="left:{(left + width / 2) / sketch.width:.1%}"></span>'
    drawn = svg.markup(replace(sketch, targets=[]), "A drawing")
    sized = f'<div style="{svg.widths(sketch, ZOOM)}">{drawn}{start}</div>'
    return f'<div class="nx-drawing">{sized}</div>'


def _paragraph(passage: Passage) -> str:
    css = (
        f"max-width:{ZOOM * passage.width:.0f}px;padding:6px {ZOOM * passage.margin:.0f}px;"
        f"font-size:{max(12, ZOOM * passage.size):.0f}px;color:var(--nx-{passage.colour})"
    )
    return f'<p style="{css}">{escape(printable(passage.words.strip()))}</p>'


@cache
def _styles() -> str:
    return assets.styles("theme.css", "picture.css")
