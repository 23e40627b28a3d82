"""Learn adversarial search on the tic-tac-toe family: play, watch a search, write a bot."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from noughts.api.checks import check, verify
from noughts.api.classroom import tournament
from noughts.api.computing import prove, train
from noughts.api.experiments import match, sweep
from noughts.api.lectures import mcts_slides, practice
from noughts.api.widgets import mcts_explorer, play, pruning_lab, stepper
from noughts.archive.files import load
from noughts.arena.analysis import analyse
from noughts.arena.comparison import compare
from noughts.arena.positions import best_move, position, solve, winning_mark
from noughts.arena.review import review
from noughts.arena.trace import trace
from noughts.contracts.variant import check_variant
from noughts.core import display as _display
from noughts.core import optional
from noughts.core.errors import IllegalMove, NoughtsError, TooLarge
from noughts.core.game import Game
from noughts.core.leaves import from_leaves
from noughts.core.plots import plot
from noughts.core.state import WIN, Move, State
from noughts.core.turn import Turn
from noughts.core.typed_trees import chance, estimate
from noughts.loading.bots import make_bot
from noughts.loading.loaders import Loader
from noughts.loading.standalone import load_program
from noughts.plugins.hooks import hookimpl
from noughts.plugins.registry import bot, variant
from noughts.search.marks import note, traced

__all__ = [
    "WIN",
    "Game",
    "IllegalMove",
    "Loader",
    "Move",
    "NoughtsError",
    "State",
    "TooLarge",
    "Turn",
    "analyse",
    "best_move",
    "bot",
    "chance",
    "check",
    "check_variant",
    "compare",
    "estimate",
    "from_leaves",
    "hookimpl",
    "load",
    "load_program",
    "make_bot",
    "match",
    "mcts_explorer",
    "mcts_slides",
    "note",
    "optional",
    "play",
    "plot",
    "position",
    "practice",
    "prove",
    "pruning_lab",
    "review",
    "solve",
    "stepper",
    "sweep",
    "tournament",
    "trace",
    "traced",
    "train",
    "variant",
    "verify",
    "winning_mark",
]


def _presenter() -> _display.Presenter:
    from noughts.views import presenter  # slow to import, so it waits until something is shown

    return presenter


_display.slot.presenter = _presenter

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import `noughts.kernels` or `noughts.checks` on first use, since both are slow."""
        if name not in ("kernels", "checks"):
            raise AttributeError(f"module 'noughts' has no attribute {name!r}")
        return _import_module(f"noughts.{name}")
