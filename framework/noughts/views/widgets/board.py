"""The board in a notebook."""

import sys

import anywidget
import traitlets

from noughts.archive.store import Archive
from noughts.board.controller import BoardController
from noughts.board.scheduler import Backend
from noughts.board.setup_form import Menu
from noughts.core.game import Game
from noughts.core.state import State
from noughts.views import assets, media
from noughts.views.pictures.search_tree import search_tree
from noughts.views.pictures.sketch import Sketch
from noughts.views.widgets import interrupts
from noughts.views.widgets.parts import Pictured

_menu = Menu()  # shared, so that one board can resume a game against a bot from another


class BoardWidget(Pictured, anywidget.AnyWidget):
    """A clickable board. `state` and `game` are updated as the game is played."""

    _esm = assets.script("board.js")
    _css = assets.styles(*assets.BOARD_STYLES)
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, controller: BoardController) -> None:
        super().__init__(_view_count=0)  # the page keeps this count up to date
        self._controller = controller
        controller.publish = lambda scene: self.set_trait("scene", scene)
        self.on_msg(lambda _, message, __: controller.handle(message))
        self.observe(self._stop_if_unseen, "_view_count")
        interrupts.listen(self._stop)
        controller.refresh()

    def _stop_if_unseen(self, change: traitlets.Bunch) -> None:
        if not change.new:
            self._stop()

    def _stop(self) -> None:
        self._controller.stop()

    @property
    def state(self) -> State:
        """Return the current position."""
        return self._controller.table.state

    @property
    def game(self) -> Game:
        """Return the game so far."""
        return self._controller.table.game

    def __repr__(self) -> str:
        return (
            f"A board for {self._controller.table.setup.spec}. Run this cell in JupyterLab to play."
        )

    def _sketch(self) -> Sketch:
        return media.sketch_of(self.state)


def notebook_controller(inline: bool | None = None) -> BoardController:
    if inline is None:
        inline = "google.colab" in sys.modules  # Colab drops messages from other threads
    return BoardController(Archive(), Backend(search_tree), _menu, inline)
