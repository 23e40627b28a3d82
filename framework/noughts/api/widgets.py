"""The public calls that open widgets. Widgets are slow to import, so each is imported on use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from noughts.arena.seating import PERSON, new_table, seats_for
from noughts.arena.trace import trace
from noughts.core.arguments import checked
from noughts.core.game import Game
from noughts.core.time_control import ClockLike, TimeControl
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
    clock: ClockLike = None,
) -> BoardWidget:
    """Return a board to play on in a notebook. With no arguments, it uses your last set-up.

    Args:
        variant: The game to play. A `Game` is continued, by default against its own bot.
        bot: Your opponent. Use "person" for a game between two people.
        rival: A second bot, to play `bot` in your place.
        bot_opens: Let your opponent move first. With two bots, `rival` moves first.
        seed: Fixes the random choices of the bots and of chance.
        inline: Use no background thread for the board. Some hosted notebooks need this.
        clock: Each side's seconds for the whole game and those added after a move, as "60+1".

    Returns:
        The board. Its `state` and `game` follow the play.
    """
    from noughts.views.widgets.board import BoardWidget, notebook_controller

    controller = notebook_controller(inline)
    if isinstance(variant, Game) and bot is None:
        controller.play_on(variant)
    elif all(choice is None for choice in (variant, bot, rival, seed, clock)) and not bot_opens:
        controller.seat_as_last_time()
    else:
        bot = MEDIUM if bot is None else bot
        seats = seats_for(PERSON, bot) if rival is None else seats_for(bot, rival)
        control = TimeControl.read(clock)
        controller.seat(new_table(variant, seats, bot_opens, seed, controller.archive, control))
    controller.offer_to_resume(any_variant=variant is None)
    return BoardWidget(controller)


@checked
def stepper(search: Trace | VariantLike, bot: BotLike = ALPHA_BETA) -> Stepper:
    """Return a widget that steps through a search, and shows the line of code for each step.

    Args:
        search: A trace, or a position to search.
        bot: The bot to trace, if `search` is a position.

    Returns:
        The widget. Set its `step` to a number up to `steps`. `save_steps(path)` writes a PDF or
        `.tex` file with a page for each step, or numbered SVG or PNG files.
    """
    from noughts.views.widgets.stepper import Stepper

    return Stepper(search if isinstance(search, Trace) else trace(search, bot))


@checked
def pruning_lab(state: VariantLike = CLASSIC) -> PruningLab:
    """Return a widget that shows how depth, move order and a cache affect alpha-beta at `state`."""
    from noughts.views.widgets.pruning_lab import PruningLab

    return PruningLab(require_a_turn(state))


@checked
def mcts_explorer(state: VariantLike = CLASSIC, seed: int = 0) -> Explorer:
    """Return a widget that animates MCTS from `state`. `seed` fixes its random choices."""
    from noughts.views.widgets.explorer import Explorer

    return Explorer(require_a_turn(state), seed)
