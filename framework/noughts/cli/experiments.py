"""`noughts match`, `noughts sweep` and `noughts review`."""

from pathlib import Path
from typing import Annotated

import typer

from noughts.api import experiments
from noughts.archive import files
from noughts.archive.store import Archive
from noughts.arena import review as reviews
from noughts.cli.common import (
    Bot,
    GameClock,
    Json,
    Scheduler,
    Seconds,
    Seed,
    Variant,
    progress,
    resumable,
    show,
    stdout_to_stderr,
)
from noughts.core.progress import say
from noughts.core.wording import for_any_shell
from noughts.loading import files as bot_files

Jobs = Annotated[int | None, typer.Option(min=1, help="The number of games to play at once.")]


def match(
    variant: Variant,
    first: Bot,
    second: Bot,
    games: Annotated[
        int | None, typer.Option(help="The number of games (100), or the most for --sprt (20,000).")
    ] = None,
    seconds: Seconds = None,
    clock: GameClock = None,
    seed: Seed = 0,
    openings: Annotated[
        bool, typer.Option("--openings", help="Begin each pair of games with a few random moves.")
    ] = False,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="ELO0,ELO1", help="Run a sequential test between two Elo differences."
        ),
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Annotated[
        Path | None, typer.Option(help="A folder for the games, in which the match can resume.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play two bots against each other."""
    with resumable(bool(out)), stdout_to_stderr(), progress("Games") as update:
        result = experiments.match(
            variant,
            first,
            second,
            games,
            seconds,
            seed,
            clock=clock,
            openings=openings,
            sprt=sprt,
            jobs=jobs,
            scheduler=scheduler,
            out=out,
            on_progress=update,
        )
    show(result, as_json)
    if result.losses and out:
        rules = ["--variant", variant] if bot_files.split(variant) else []
        command = for_any_shell(["noughts", "review", str(out / "lost" / "1.json"), *rules])
        say(f"To see where it lost: {command}")


def sweep(
    variant: Variant,
    bot: Bot,
    over: Annotated[
        list[str], typer.Option(metavar="NAME=V1,V2", help="An option and its values. Repeatable.")
    ],
    against: Annotated[list[str], typer.Option(metavar="BOT", help="An opponent. Repeatable.")],
    out: Annotated[Path, typer.Option(help="The folder for the table, the chart and the games.")],
    games: Annotated[int, typer.Option(help="The number of games in each match.")] = 100,
    seconds: Seconds = None,
    clock: GameClock = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play a bot with each value of some options, and compare the scores."""
    with resumable(), stdout_to_stderr(), progress("Games") as update:
        result = experiments.sweep(
            variant,
            bot,
            over,
            against,
            games,
            seconds,
            seed,
            clock=clock,
            jobs=jobs,
            scheduler=scheduler,
            out=out,
            on_progress=update,
        )
    show(result, as_json)
    say(f"Wrote {out / 'sweep.csv'} and {out / 'sweep.svg'}.")


def review(
    game: Annotated[str, typer.Argument(help="A game's file, or its number in `noughts history`.")],
    bot: Annotated[
        str | None, typer.Option(help="The bot that makes the estimates. The default is engine.")
    ] = None,
    seconds: Annotated[float, typer.Option(help="The time for each position.")] = reviews.SECONDS,
    variant: Annotated[
        str | None, typer.Option(help="The game's rules, if they are in a file of your own.")
    ] = None,
    picture: Annotated[
        Path | None, typer.Option(help="Save the chart here, as SVG, PNG or PDF.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Find the moves that lost a game."""
    with stdout_to_stderr(), progress("Positions") as update:
        is_stored = game.isdecimal() and not Path(game).exists()
        found = Archive().record(int(game)).game if is_stored else files.load(game, variant)
        result = reviews.review(found, bot, seconds, on_progress=update)
    show(result, as_json)
    if picture:
        result.save(picture)
