"""`noughts site`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.wording import for_any_shell, printable

NEEDED = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pip")


def site(
    folder: Annotated[Path, typer.Argument(help="The folder in which to build the site.")],
    # A shell turns `--add hw2/*` into one option and many arguments.
    more: Annotated[list[str] | None, typer.Argument(metavar="PATH", hidden=True)] = None,
    pyodide: Annotated[
        Path | None, typer.Option(help="A local copy of Pyodide to include in the site.")
    ] = None,
    add: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH...", help="Files to publish, or a homework's folder."),
    ] = None,
    withdraw: Annotated[
        list[str] | None, typer.Option(metavar="NAME...", help="Added files to take off the site.")
    ] = None,
) -> None:
    """Build the course as a static website, which needs no install and no server."""
    if not all(map(find_spec, NEEDED)):
        raise NoughtsError(
            "This needs the extra `site`. In a clone: uv run --extra site noughts site"
        )
    from noughts.site import build

    add, withdraw = add or [], withdraw or []
    if more and bool(add) == bool(withdraw):
        raise NoughtsError(
            f"It is not clear whether to add or withdraw {more[0]}. "
            "Put --add or --withdraw before each name."
        )
    (add or withdraw).extend(more or ())
    public = build.build(
        paths.typed(folder), pyodide and paths.typed(pyodide), [*map(paths.typed, add)], withdraw
    )
    preview = for_any_shell(["python", "-m", "http.server", "--directory", folder.as_posix()])
    print(printable(f"Wrote {folder}. To look at it: {preview}"))
    if public:
        print("These files of yours are public. To remove one, give --withdraw NAME.")
        print(printable("\n".join(f"  {name}" for name in public)))
    else:
        print("It has the lessons, and no files of yours.")
