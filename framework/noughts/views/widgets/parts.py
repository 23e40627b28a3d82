"""The pieces that the widgets are built from."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any, cast

import anywidget
import ipywidgets
import traitlets

from noughts.board import scene
from noughts.core.display import FilePath
from noughts.core.errors import explained
from noughts.core.state import State
from noughts.views import assets, media
from noughts.views.pictures import files, svg, tree_browser
from noughts.views.pictures.cards import TreeStyle
from noughts.views.pictures.folding import Folding
from noughts.views.pictures.sketch import Sketch
from noughts.views.widgets import snapshots

_STYLES = assets.styles(*assets.POSITION_STYLES, "stepper.css")


class Pictured:
    """A mixin that lets a widget be saved as a picture, and shown as one where it cannot run."""

    def _sketch(self) -> Sketch:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = self.live(media.image(self._sketch(), repr(self)))
        return bundle, bundle.pop("metadata")

    def live(self, picture: dict[str, Any]) -> dict[str, Any]:
        """Return the picture's MIME bundle, with this widget added for pages that can run it."""
        if snapshots.is_wanted():
            snapshots.Snapshot(self, self._sketch)
        # anywidget knows what metadata Colab needs.
        view, metadata = anywidget.AnyWidget._repr_mimebundle_(cast(Any, self)) or ({}, {})
        return view | picture | {"metadata": metadata | picture["metadata"]}

    def save(self, path: FilePath, *, slide: bool = False, colour: bool = True) -> None:
        """Save the current view as SVG, PNG, PDF or TikZ, depending on the suffix of `path`.

        `slide` formats it for a slide, and `colour=False` draws it in black and white.
        """
        files.save(self._sketch(), path, slide, colour)


class Canvas(anywidget.AnyWidget):
    """Shows a sketch, and sends a message when one of its targets is clicked."""

    _esm = assets.script("canvas.js")
    _css = _STYLES
    markup = traitlets.Unicode().tag(sync=True)
    zoom = 1.0  # where there is room

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.sketch = name, Sketch()

    def draw(self, sketch: Sketch) -> None:
        self.sketch, self.markup = sketch, svg.markup(sketch, self.name, self.zoom)


class TreeCanvas(Canvas):
    """A tree whose subtrees open and close on a click."""

    zoom = tree_browser.ZOOM

    def __init__(self, name: str = "The search tree", least_width: float = 0) -> None:
        super().__init__(name)
        self.browser = tree_browser.TreeBrowser(least_width)
        self.on_msg(lambda _, message, __: self.draw(self.browser.click(message["key"])))

    def show(self, folding: Folding, style: TreeStyle) -> None:
        self.draw(self.browser.show(folding, style))


class PositionPicker(anywidget.AnyWidget):
    """A board on which a click makes the next move, for either side."""

    _esm = assets.script("picker.js")
    _css = _STYLES
    position = traitlets.Dict().tag(sync=True)

    def __init__(self, state: State, on_change: Callable[[], None]) -> None:
        super().__init__(position=scene.of_position([state]))
        self.states, self._on_change = [state], on_change
        self.on_msg(lambda _, message, __: self._play(message["move"]))

    def _play(self, move: str) -> None:
        state = self.states[-1]
        if move in map(state.notation, state.legal_moves):
            self.set([*self.states, state.play(state.parse(move))])

    def set(self, states: list[State]) -> None:
        self.states = states
        self.position = dict(scene.of_position(states))
        self._on_change()


class Sentence(ipywidgets.HTML):  # type: ignore[misc]
    """Plain text, which a screen reader announces when it changes."""

    def __init__(self, style: str = "nx-sentence", text: str = "") -> None:
        super().__init__()
        self.add_class(style).say(text)

    def say(self, text: str) -> None:
        self.text, self.value = text, f'<p aria-live="polite">{escape(text)}</p>'

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show any exception as this sentence, since Jupyter hides errors in widget callbacks."""
        try:
            yield
        except Exception as error:
            self.say(explained(error))


def button(label: str, act: Callable[[], object]) -> Any:
    made = ipywidgets.Button(description=label, layout={"width": "auto"})
    made.on_click(lambda _: act())
    return made


def row(*children: Any, style: str = "nx-row") -> Any:
    """Return a box that puts widgets side by side, and wraps them on a narrow page."""
    return ipywidgets.Box(children).add_class(style)


def column(*children: Any) -> Any:
    return row(*children, style="nx-column")


class Panel(Pictured, ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, *children: Any) -> None:
        super().__init__(children)
        self.add_class("nx").add_class("nx-widget")
