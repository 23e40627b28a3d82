"""The public ways into the widgets. Each imports its widget only when called, as that is slow."""

from __future__ import annotations

from typing import TYPE_CHECKING

from noughts.arena.seating import PERSON, seats_for
from noughts.arena.table import Table
from noughts.plugins.bots import BotLike
from noughts.plugins.variants import VariantLike, set_up, unfinished
from noughts.tracing.trace import Trace, trace

if TYPE_CHECKING:
    from noughts.views.board.widget import Board
    from noughts.views.widgets.explorer import Explorer
    from noughts.views.widgets.pruning_lab import PruningLab
    from noughts.views.widgets.stepper import Stepper


def play(
    variant: VariantLike = "classic",
    bot: BotLike = "medium",
    *,
    bot_opens: bool = False,
    seed: int | None = None,
    inline: bool | None = None,
) -> Board:
    """A board on which to play a bot in a notebook. For two people, the bot is "person".

    With `inline`, bots think in the kernel's own thread, which some hosted notebooks need.
    """
    from noughts.views.board.widget import Board

    return Board(Table(set_up(variant), seats_for(PERSON, bot), int(bot_opens), seed), inline)


def stepper(search: Trace | VariantLike, bot: BotLike = "alpha-beta") -> Stepper:
    """Step through a search, with a sentence on each step. Give a trace, or a state and a bot."""
    from noughts.views.widgets.stepper import Stepper

    return Stepper(search if isinstance(search, Trace) else trace(search, bot))


def pruning_lab(state: VariantLike = "classic") -> PruningLab:
    """See what depth, move order and a cache do to alpha-beta, in a position that you click in."""
    from noughts.views.widgets.pruning_lab import PruningLab

    return PruningLab(unfinished(state))


def mcts_explorer(state: VariantLike = "classic", seed: int = 0) -> Explorer:
    """Watch Monte Carlo tree search, a phase at a time or a thousand simulations at once."""
    from noughts.views.widgets.explorer import Explorer

    return Explorer(unfinished(state), seed)
