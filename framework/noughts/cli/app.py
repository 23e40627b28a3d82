"""The `noughts` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from noughts.cli import classes, history, lab, listing, reports, scaffold, serve, terminal
from noughts.core.errors import NoughtsError
from noughts.core.wording import printable

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(lab.lab)
app.command("list")(listing.list_plugins)
app.command()(terminal.play)
app.command()(reports.analyse)
app.command()(reports.match)
app.command()(scaffold.new)
app.command()(reports.check)
app.command()(classes.tournament)
app.command()(classes.grade)
app.command()(history.history)
app.command()(serve.serve)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"noughts {version('noughts')}")
        raise typer.Exit


@app.callback()
def noughts(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Learn adversarial search on the tic-tac-toe family. Start with `noughts lab`."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe has no α
    try:
        app(prog_name="noughts")
    except NoughtsError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
