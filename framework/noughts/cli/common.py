"""Options and output functions that the commands share."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Annotated, Any, Protocol

import typer

from noughts.core.progress import Progress, now_and_then
from noughts.core.wording import printable

BOT_HELP = "A bot, such as mcts, alpha-beta:depth=4, my_bot.py or my_bot.cpp."
Bot = Annotated[str, typer.Argument(help=BOT_HELP)]
Variant = Annotated[str, typer.Argument(help="A variant, such as classic or classic:size=4.")]
Seconds = Annotated[float | None, typer.Option(help="The time for each move, in seconds.")]
GameClock = Annotated[
    str | None,
    typer.Option(help="Each side's seconds for the game, and those added after a move, as 60+1."),
]
Jobs = Annotated[
    int | None, typer.Option(min=1, help="The number to run in parallel. The default is all cores.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play the games on this Dask scheduler.")
]
Seed = Annotated[int, typer.Option(help="The random seed. The same seed repeats a run.")]
Memory = Annotated[int, typer.Option(min=64, metavar="MB", help="The memory limit for each bot.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


class Printable(Protocol):
    def as_dict(self) -> dict[str, Any]: ...


def show(report: Printable, as_json: bool) -> None:
    if as_json:
        print(json.dumps(report.as_dict()))
        return
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 10**6
    for line in str(report).splitlines():
        print(line if len(line) <= width else textwrap.fill(line, width, break_on_hyphens=False))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for heading, first in zip(headings, rows[0], strict=True):
        table.add_column(
            heading, justify="left" if isinstance(first, str) else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*(printable(str(cell)).replace("\n", " ") for cell in row))
    Console(markup=False, highlight=False, emoji=False).print(table)


def stdout_to_stderr() -> redirect_stdout[Any]:
    """Send what bots and plugins print to standard error, to keep it out of the report."""
    return redirect_stdout(sys.stderr)


@contextmanager
def progress(what: str) -> Iterator[Progress]:
    """Yield a callback that shows progress on standard error."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    if not console.is_terminal:
        yield now_and_then(what, 5)
        return
    columns = *Bar.get_default_columns(), MofNCompleteColumn()
    with Bar(*columns, console=console, transient=True) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def resumable(is_kept: bool = True) -> Iterator[None]:
    """After Ctrl-C, say whether the work so far is kept."""
    try:
        yield
    except KeyboardInterrupt:
        print("\nStopped." + " The same command goes on from here." * is_kept, file=sys.stderr)
        raise typer.Exit(130) from None
