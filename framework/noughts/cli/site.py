"""`noughts site`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.wording import printable

NEEDED = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pip")


def site(
    folder: Annotated[Path, typer.Argument(help="Where the site goes.")],
    pyodide: Annotated[Path | None, typer.Option(help="A copy of it, to serve yourself.")] = None,
    add: Annotated[list[Path] | None, typer.Option(help="A file or folder of yours.")] = None,
) -> None:
    """Build the course as a static website, which needs no install and no server."""
    if not all(map(find_spec, NEEDED)):
        raise NoughtsError(
            "This needs the extra `site`. In a clone: uv run --extra site noughts site"
        )
    from noughts.site import build

    build.build(
        paths.typed(folder), pyodide and paths.typed(pyodide), [*map(paths.typed, add or ())]
    )
    print(printable(f"Wrote {folder}. To look at it: python -m http.server --directory {folder}"))
