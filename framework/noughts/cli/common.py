"""The options and the ways of printing that the commands share."""

import json
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import Annotated, Any, Protocol

import typer

from noughts.core.words import printable

Variant = Annotated[str, typer.Argument(help="A variant, such as classic or classic:size=4.")]
Seconds = Annotated[float | None, typer.Option(help="The time for each move.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same play.")]
Memory = Annotated[int, typer.Option(min=64, metavar="MB", help="The memory for each bot.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Report(Protocol):
    def as_dict(self) -> dict[str, Any]: ...


def show(report: Report, as_json: bool) -> None:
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


def bots_aside() -> redirect_stdout[Any]:
    """Send what bots and plugins print to standard error, so that a report stays whole."""
    return redirect_stdout(sys.stderr)


@contextmanager
def progress(what: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error. Yields a function to call with the number done and the total."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=console, transient=True)
    with bar if console.is_terminal else nullcontext():
        task, said = bar.add_task(what, total=None), time.monotonic()

        def update(done: int, total: int) -> None:
            nonlocal said
            bar.update(task, completed=done, total=total)
            if not console.is_terminal and time.monotonic() > said + 5:  # a line now and then
                said = time.monotonic()
                print(f"{what}: {done:,} of {total:,}", file=sys.stderr, flush=True)

        yield update
