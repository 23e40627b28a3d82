"""The options and the ways of printing that the commands share."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Annotated, Any, Protocol

import typer

from noughts.core.words import printable

Variant = Annotated[str, typer.Argument(help="A variant, such as classic or classic:size=4.")]
Seconds = Annotated[float | None, typer.Option(help="The time for each move.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same play.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Report(Protocol):
    def as_dict(self) -> dict[str, Any]: ...


def show(report: Report, as_json: bool) -> None:
    print(json.dumps(report.as_dict()) if as_json else report)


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
def progress(what: str, total: int) -> Iterator[Callable[..., None]]:
    """A bar on standard error. Yields the function to call as each piece is done."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(what, total=total)
        said = 0.0

        def advance(*_: object) -> None:
            nonlocal said
            bar.advance(task)
            # A log file gets a plain line now and then in place of the bar.
            if bar.disable and (elapsed := bar.tasks[0].elapsed or 0) > said + 5:
                said = elapsed
                print(f"{what}: {bar.tasks[0].completed:.0f} of {total}", file=sys.stderr)

        yield advance
