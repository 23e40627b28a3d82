"""The `noughts` command."""

import io
import sys
import warnings
from importlib.metadata import version
from typing import Annotated

import typer

from noughts.cli import (
    adapt,
    classes,
    computing,
    exam,
    experiments,
    history,
    lab,
    listing,
    reports,
    scaffold,
    serve,
    site,
    terminal,
)
from noughts.core.arguments import checked, system_errors_explained
from noughts.core.errors import NoughtsError
from noughts.core.wording import printable

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(
    checked(lab.lab)
)
app.command("list")(checked(listing.list_plugins))
app.command()(checked(terminal.play))
app.command()(checked(reports.analyse))
app.command()(checked(experiments.match))
app.command()(checked(experiments.sweep))
app.command()(checked(experiments.review))
app.command()(checked(scaffold.new))
app.command()(checked(reports.check))
app.command()(checked(adapt.adapt))
app.command()(checked(reports.check_variant))
app.command()(checked(classes.tournament))
app.command()(checked(classes.grade))
app.command()(checked(exam.exam))
app.command()(checked(computing.train))
app.command()(checked(computing.prove))
app.command()(system_errors_explained()(history.history))  # its `limit` may be 0
app.command()(checked(serve.serve))
app.command()(checked(site.site))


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
            stream.reconfigure(errors="replace")  # a pipe on Windows may be unable to encode α
    warnings.formatwarning = lambda message, *_, **__: printable(f"Warning: {message}\n")
    try:
        app(prog_name="noughts")
    except NoughtsError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
