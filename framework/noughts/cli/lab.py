"""`noughts lab`."""

import os
import signal
import subprocess
import sys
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
    folder: Annotated[Path, typer.Argument(help="Where to keep your copy.")] = FOLDER,
) -> None:
    """Open your own copy of the course in JupyterLab.

    Files that are already in the folder are left alone. Other options go to JupyterLab.
    """
    options = list(context.args)
    if str(folder).startswith("-"):  # with no folder given, the first option is parsed as one
        folder, options = FOLDER, [str(folder), *options]
    folder = Path(os.path.realpath(paths.typed(folder)))
    added = copy_course(folder)
    news = f"Copied {counted(len(added), 'file')} to" if added else "Your course is in"
    print(printable(f"{news} {folder}. Ctrl-C here stops JupyterLab."), flush=True)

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
    return missing


def _wait_for(server: subprocess.Popen[bytes]) -> int:
    """Wait for JupyterLab to exit. It receives Ctrl-C itself, and asks before it stops."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    return server.wait()
