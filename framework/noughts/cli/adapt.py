"""`noughts adapt`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from noughts.cli.templating import write_new
from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.wording import printable
from noughts.loading import files


def adapt(
    file: Annotated[str, typer.Argument(help="A tic-tac-toe program, as a script or a notebook.")],
    out: Annotated[
        Path | None, typer.Option(help="The file to write. The default is NAME_adapter.py.")
    ] = None,
) -> None:
    """Write the adapter through which noughts plays your own tic-tac-toe program."""
    from noughts.inference.adapter import adapter_for

    if not (located := files.locate(file)):
        raise NoughtsError(f"{file} is not a .py or .ipynb file.")
    path, name, _ = located
    adapter = adapter_for(path.resolve(), name)
    target = paths.typed(out) if out else path.with_name(f"{path.stem}_adapter.py")
    way = Path(os.path.relpath(path.resolve(), target.resolve().parent)).as_posix()
    write_new(target, {str(target): adapter.code(way).encode()})
    print(printable(f"{adapter.assumed}\nWrote {target}. You can use that file as a bot."))
