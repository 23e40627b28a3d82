"""A widget's last picture, kept in the notebook for when its kernel has gone.

JupyterLab prefers a widget to the picture in the same output, even when the widget is dead. So the
picture is an output of its own, hidden until then by `snapshot.css`.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from noughts.views import assets
from noughts.views.pictures import html
from noughts.views.pictures.sketch import Sketch

CAPTION = "A picture of how this was left. To use it, run this cell again, and those that it needs."
_DRAWN = ("markup", "scene")  # the traits whose changes change a picture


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
    """Colab keeps a widget's state by itself."""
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
