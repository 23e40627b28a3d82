"""`noughts lab`."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.core.wording import counted, printable
from noughts.system.course import lessons

FOLDER = Path("noughts-course")


def lab(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(help="The folder for your copy of the lessons.")
    ] = FOLDER,
    copy_only: Annotated[
        bool, typer.Option("--copy-only", help="Copy the lessons, and do not start JupyterLab.")
    ] = False,
) -> None:
    """Open your own copy of the course in JupyterLab.

    Files that are already in the folder are not changed. Other options are passed to JupyterLab.
    """
    options = list(context.args)
    if str(folder).startswith("-"):  # with no folder given, the first option is parsed as one
        folder, options = FOLDER, [str(folder), *options]
    folder = Path(os.path.realpath(paths.typed(folder)))
    added = copy_course(folder)
    news = f"Copied {counted(len(added), 'file')} to" if added else "Your course is in"
    then = f"Open {lessons()[0].name} there." if copy_only else "Ctrl-C here stops JupyterLab."
    print(printable(f"{news} {folder}. {then}"), flush=True)
    if copy_only:
        return

    if version("ipywidgets").startswith("7."):  # which is allowed for the sake of Colab
        raise NoughtsError("JupyterLab needs newer widgets. Run: pip install -U ipywidgets")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # as in a container
    first = f"--LabApp.default_url=/lab/tree/{lessons()[0].name}"
    server = subprocess.Popen([sys.executable, "-m", "jupyterlab", first, *options], cwd=folder)
    raise typer.Exit(_wait_for(server))


def copy_course(folder: Path) -> list[Path]:
    """Copy the lessons that the folder lacks, and return them."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        missing = [lesson for lesson in lessons() if not os.path.lexists(folder / lesson.name)]
        for lesson in missing:
            # Not a file copy, which would keep a read-only install's permissions.
            write_atomically(folder / lesson.name, lesson.read_bytes())
    except OSError as error:
        raise NoughtsError(f"Cannot copy the course to {folder}: {error.strerror}.") from None
    _trust(missing)
    return missing


def _trust(copied: list[Path]) -> None:
    """Tell Jupyter that the lessons' saved outputs are safe.

    Otherwise a lesson stays untrusted until every cell has been run, and Jupyter then hides the
    pictures in which widgets keep their last state.
    """
    import nbformat
    from nbformat.sign import NotebookNotary

    with suppress(OSError, sqlite3.Error):  # the lessons still work
        notary = NotebookNotary()
        for lesson in copied:
            notary.sign(nbformat.read(lesson, as_version=4))


def _wait_for(server: subprocess.Popen[bytes]) -> int:
    """Wait for JupyterLab to exit. It receives Ctrl-C itself, and asks before it stops."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    return server.wait()
