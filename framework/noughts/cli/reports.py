"""`noughts analyse` and `noughts match`."""

from typing import Annotated

import typer

from noughts.arena import analysis, matches
from noughts.arena.positions import position
from noughts.cli.common import Json, Seconds, Seed, Variant, bots_aside, progress, show
from noughts.core.errors import NoughtsError
from noughts.core.words import printable
from noughts.plugins.answers import blame

BOT_HELP = "A bot, such as mcts, alpha-beta:depth=4 or my_bot.py."
Bot = Annotated[str, typer.Argument(help=BOT_HELP)]


def analyse(
    variant: Variant,
    board: Annotated[str | None, typer.Option(help="A board, such as XO./.X./...")] = None,
    moves: Annotated[str | None, typer.Option(help="The moves so far, such as 'b2 a1'.")] = None,
    bot: Annotated[str, typer.Option(help=BOT_HELP)] = "alpha-beta",
    seconds: Seconds = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Ask a bot for its move in a position."""
    if board is not None and moves is not None:
        raise NoughtsError("Give the position by --board or by --moves, not by both.")
    with bots_aside():
        state = position(variant, board=board, moves=moves)
        try:
            found = analysis.analyse(state, bot, seconds, seed)
        except (Exception, SystemExit) as error:
            raise NoughtsError(blame(bot, error)) from error
    if not as_json:
        print(printable(str(state)), end="\n\n")
    show(found, as_json)


def match(
    variant: Variant,
    first: Bot,
    second: Bot,
    games: Annotated[int, typer.Option(help="How many games. Sides swap after each.")] = 100,
    seconds: Seconds = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Play two bots against each other."""
    with bots_aside(), progress("Games", games) as advance:
        result = matches.match(variant, first, second, games, seconds, seed, on_game=advance)
    show(result, as_json)
