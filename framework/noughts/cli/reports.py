"""`noughts analyse`, `noughts match`, `noughts check` and `noughts check-variant`."""

from typing import Annotated, Any

import typer

from noughts.api import checks
from noughts.arena import analysis
from noughts.arena.positions import position
from noughts.cli.common import (
    BOT_HELP,
    Bot,
    GameClock,
    Json,
    Memory,
    Seconds,
    Seed,
    Variant,
    progress,
    show,
    stdout_to_stderr,
)
from noughts.contracts import variant as contract
from noughts.core.errors import NoughtsError
from noughts.core.wording import printable
from noughts.loading.bots import config_for
from noughts.loading.variants import require_a_turn
from noughts.plugins.built_in import ALPHA_BETA, CLASSIC
from noughts.runners import faults, stray_threads


def analyse(
    variant: Variant,
    board: Annotated[str | None, typer.Option(help="A board, such as XO./.X./...")] = None,
    moves: Annotated[str | None, typer.Option(help="The moves so far, such as 'b2 a1'.")] = None,
    bot: Annotated[str, typer.Option(help=BOT_HELP)] = ALPHA_BETA,
    seconds: Seconds = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Ask a bot for its move in a position."""
    if board is not None and moves is not None:
        raise NoughtsError("Give the position by --board or by --moves, not by both.")
    with stdout_to_stderr(), stray_threads.warned_of():
        state = position(variant, board=board, moves=moves)
        with faults.as_errors((config := config_for(bot)).name):
            found = analysis.analysis_of(require_a_turn(state), config, seconds, seed)
    if not as_json:
        print(printable(str(state)), end="\n\n")
    show(found, as_json)


def check(
    bot: Bot,
    variant: Annotated[str, typer.Option(help="The game to check the bot on.")] = CLASSIC,
    expect: Annotated[str, typer.Option(help="The check to run. See `noughts list`.")] = "perfect",
    seconds: Seconds = None,
    clock: GameClock = None,
    seed: Seed = 0,
    opponent: Annotated[
        str | None, typer.Option(help="The opponent in a match check (rule-based).")
    ] = None,
    games: Annotated[
        int | None, typer.Option(help="The number of games in a match check (20).")
    ] = None,
    score: Annotated[
        float | None, typer.Option(help="The score that passes a match check (0.5).")
    ] = None,
    extra_turns: Annotated[
        bool | None, typer.Option(help="Require the search to handle a player who moves twice.")
    ] = None,
    root_window: Annotated[
        bool | None,
        typer.Option("--root-window", help="Require α to be carried across the root's moves."),
    ] = None,
    others: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Change one of the check's settings."),
    ] = None,
    memory: Memory = 1024,
    as_json: Json = False,
) -> None:
    """Prove a bot right, or show the simplest position where it is wrong."""
    flags = {"opponent": opponent, "games": games, "score": score}
    flags |= {"extra_turns": extra_turns, "root_window": root_window}
    settings: dict[str, Any] = {name: flags[name] for name in flags if flags[name] is not None}
    with stdout_to_stderr(), progress("Positions") as update:
        settings |= _settings(expect, others) if others else {}
        report = checks.check(
            bot,
            variant,
            expect,
            seconds,
            seed,
            clock=clock,
            memory=memory,
            on_progress=update,
            **settings,
        )
    show(report, as_json)
    raise typer.Exit(2 if report.held else not report.passed)


def _settings(expect: str, typed: list[str]) -> dict[str, Any]:
    from noughts.judge import catalogue

    known = catalogue.settings_of(catalogue.find(expect, "").source)
    pairs = (text.partition("=") for text in typed)
    return {name: known[name].read(text) if name in known else text for name, _, text in pairs}


def check_variant(variant: Variant, seed: Seed = 0, as_json: Json = False) -> None:
    """Test a game of your own against the rules that every state must follow."""
    with stdout_to_stderr():
        report = contract.check_variant(variant, seed)
    show(report, as_json)
    raise typer.Exit(not report.passed)
