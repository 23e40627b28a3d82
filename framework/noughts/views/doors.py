"""The public ways into the widgets. Each imports its widget only when called, as that is slow."""

from __future__ import annotations

from typing import TYPE_CHECKING

from noughts.arena.seating import PERSON, seats_for
from noughts.arena.table import Table
from noughts.plugins.bots import BotLike
from noughts.plugins.variants import VariantLike, set_up

if TYPE_CHECKING:
    from noughts.views.board.widget import Board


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
