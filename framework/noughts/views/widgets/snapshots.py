"""Keeps a widget's last picture in the notebook, to be shown after the kernel has stopped.

JupyterLab prefers a widget to a picture in the same output, even if the widget no longer works. So
the picture is a separate output, which `snapshot.css` hides while the widget works.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from noughts.views import assets
from noughts.views.pictures import html
from noughts.views.pictures.sketch import Sketch

CAPTION = "A picture of how this was left. To use it, run this cell again, and those that it needs."
_DRAWN = ("markup", "scene", "question", "working", "remark")  # a change redraws the picture


class Snapshot:
    def __init__(self, widget: Any, sketch: Callable[[], Sketch]) -> None:
        from IPython.display import display

        self._sketch, self._shown = sketch, self._html(sketch())
        self._handle = display({"text/html": self._shown}, raw=True, display_id=True)
        for part in _within(widget):
            part.observe(self._update, [name for name in _DRAWN if part.has_trait(name)])

    def _update(self, _: object) -> None:
        if self._handle and (latest := self._html(self._sketch())) != self._shown:
            self._shown = latest
            self._handle.update({"text/html": latest}, raw=True)

    @staticmethod
    def _html(sketch: Sketch) -> str:
        return (
            f'<style>{_styles()}</style><div class="nx nx-snapshot" style="display:none">'
            f"<p>{CAPTION}</p>{html.markup(sketch)}</div>"
        )


def is_wanted() -> bool:
    """Return whether snapshots are needed: in any kernel but Colab's, which saves widgets."""
    ipython = sys.modules.get("IPython")
    in_a_kernel = hasattr(ipython and ipython.get_ipython(), "kernel")
    return in_a_kernel and "google.colab" not in sys.modules


@cache
def _styles() -> str:
    return assets.styles("theme.css", "picture.css", "snapshot.css")


def _within(widget: Any) -> Iterator[Any]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _within(child)
