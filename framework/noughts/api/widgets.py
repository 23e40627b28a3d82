"""The public ways into the widgets. Each imports its widget only when called, as that is slow."""

from __future__ import annotations

from typing import TYPE_CHECKING

from noughts.arena.seating import PERSON, new_table, seats_for
from noughts.arena.trace import trace
from noughts.core.arguments import checked
from noughts.core.game import Game
from noughts.loading.bots import BotLike
from noughts.loading.variants import VariantLike, require_a_turn
from noughts.plugins.built_in import ALPHA_BETA, CLASSIC, MEDIUM
from noughts.search.trace import Trace

if TYPE_CHECKING:
    from noughts.views.widgets.board import BoardWidget
    from noughts.views.widgets.explorer import Explorer
    from noughts.views.widgets.pruning_lab import PruningLab
    from noughts.views.widgets.stepper import Stepper


@checked
def play(
    variant: VariantLike | Game | None = None,
    bot: BotLike | None = None,
    rival: BotLike | None = None,
    *,
    bot_opens: bool = False,
    seed: int | None = None,
    inline: bool | None = None,
) -> BoardWidget:
    """A board to play on in a notebook. With no arguments, it is set up as you last chose.

    For two people, the bot is "person". Given a `rival` too, two bots play each other. Given a
    `Game`, play goes on from its last move, against its own bot unless you name another.
    With `inline`, bots think in the kernel's own thread, which some hosted notebooks need.
    """
    from noughts.views.widgets.board import BoardWidget, notebook_controller

    controller = notebook_controller(inline)
    if isinstance(variant, Game) and bot is None:
        controller.play_on(variant)
    elif all(choice is None for choice in (variant, bot, rival, seed)) and not bot_opens:
        controller.seat_as_last_time()
    else:
        bot = MEDIUM if bot is None else bot
        seats = seats_for(PERSON, bot) if rival is None else seats_for(bot, rival)
        controller.seat(new_table(variant, seats, bot_opens, seed, controller.archive))
    controller.offer_to_resume(any_variant=variant is None)
    return BoardWidget(controller)


@checked
def stepper(search: Trace | VariantLike, bot: BotLike = ALPHA_BETA) -> Stepper:
    """Step through a search, with a sentence on each step. Give a trace, or a state and a bot."""
    from noughts.views.widgets.stepper import Stepper

    return Stepper(search if isinstance(search, Trace) else trace(search, bot))


@checked
def pruning_lab(state: VariantLike = CLASSIC) -> PruningLab:
    """See what depth, move order and a cache do to alpha-beta, in a position that you click in."""
    from noughts.views.widgets.pruning_lab import PruningLab

    return PruningLab(require_a_turn(state))


@checked
def mcts_explorer(state: VariantLike = CLASSIC, seed: int = 0) -> Explorer:
    """Watch Monte Carlo tree search, a phase at a time or a thousand simulations at once."""
    from noughts.views.widgets.explorer import Explorer

    return Explorer(require_a_turn(state), seed)
