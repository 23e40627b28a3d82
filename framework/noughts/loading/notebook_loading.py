"""Loads a notebook: compiles its statements, finds its bot and makes its working folder."""

import re
import shutil
import tempfile
import weakref
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from noughts.core.paths import is_file
from noughts.loading import check_cells, notebooks, outline, programs
from noughts.loading.environment import SCRIPT, Environment
from noughts.loading.errors import blamed_on
from noughts.loading.notebook_run import CompiledNotebook, NotebookRun, Supervision
from noughts.loading.notebooks import Cell
from noughts.loading.programs import MOST_BYTES, Program
from noughts.plugins.specs import fold
from noughts.system import resources

SLOW = 1.0  # seconds. A notebook that works for longer is not run again before each game.
_MARKED = re.compile(r"^\s*@(noughts\.)?bot\b", re.M)


def run(
    path: Path, cells: tuple[Cell, ...], wanted: str | None, supervision: Supervision
) -> tuple[Environment, list[str]]:
    """Run a notebook, and return its environment and the bots that its source suggests."""
    runs_files = any("run" in cell.source and "%" in cell.source for cell in cells)
    notebook = (_compiled.__wrapped__ if runs_files else _compiled)(path, cells, wanted)
    environment = _environment(path, cells, supervision.in_scratch_folder)
    names = vars(environment.module)
    with blamed_on(path):
        with environment.active():
            running = NotebookRun(notebook, names)
            running.run(supervision)
        supervision.on_skipped(running.skipped)
        errors = [running.errors[bot] for bot in notebook.bots if bot in running.errors]
        errors += [error for _, error in notebook.invalid]
        if errors and not names.keys() & notebook.bots:
            raise errors[0]
    if running.seconds > SLOW:
        environment.take_snapshot()
    return environment, notebook.bots


@lru_cache(maxsize=8)
def _compiled(path: Path, cells: tuple[Cell, ...], wanted: str | None) -> CompiledNotebook:
    def read(name: str) -> bytes | None:
        return (path.parent / name).read_bytes() if is_file(path.parent / name) else None

    notebook = notebooks.parse(cells, read)
    statements = list(notebook.statements)
    if wanted:
        statements = check_cells.up_to_its_check(statements, wanted)
        notebook.statements = {node: notebook.statements[node] for node in statements}
        alike = [name for name in outline.definitions(statements) if fold(name) == fold(wanted)]
        return CompiledNotebook(notebook, alike or [wanted])
    with blamed_on(path):
        for cell, error in notebook.broken.items():  # a broken cell may hold the bot
            if _MARKED.search(cell.source) and not outline.decorated(statements):
                raise error
    return CompiledNotebook(notebook, outline.likeliest_bots(notebook.with_bots))


def _environment(path: Path, cells: tuple[Cell, ...], in_scratch_folder: bool) -> Environment:
    """Return an environment with copies of the notebook's files, to protect the originals."""
    with resources.required("copy a notebook's files"):
        folder = Path.cwd() if in_scratch_folder else Path(tempfile.mkdtemp(prefix="noughts-"))
        folder = path.parent if in_scratch_folder and path.is_relative_to(folder) else folder
        name = "__main__" if path.suffix.lower() == ".ipynb" else SCRIPT
        environment = Environment(path, name, folder, [folder, path.parent])
        if not in_scratch_folder:
            weakref.finalize(environment, shutil.rmtree, folder, ignore_errors=True)
        if folder.resolve() != path.parent:
            for used in programs.used_beside(path, Program(path.name, b"", cells)):
                copy_or_link(used, folder / used.name)
    return environment


def copy_or_link(source: Path, target: Path) -> None:
    """Copy a file or a folder. If it is too large, link to it where the system allows links."""
    room = MOST_BYTES
    with suppress(PermissionError, FileNotFoundError):
        for file in source.rglob("*") if source.is_dir() else [source]:
            if (room := room - max(1000, file.lstat().st_size)) < 0:
                with suppress(OSError):
                    target.symlink_to(source)
                return
        with suppress(shutil.Error):
            (shutil.copytree if source.is_dir() else shutil.copy)(source, target)
