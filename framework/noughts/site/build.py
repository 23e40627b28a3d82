"""Runs JupyterLite's build, and puts the result in place of the site that was there."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.progress import say
from noughts.site import contents, packages, pages, runtime, selection
from noughts.site.folder import SiteFolder
from noughts.system import locks

KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
# The kernel is a worker, and this is the path from its script to the top of the site.
FROM_THE_KERNEL = "../../../../"
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
}
# By default JupyterLite silently drops files with certain names, such as Untitled.ipynb.
BUILD_SETTINGS: dict[str, Any] = {"LiteBuildConfig": {"ignore_contents": []}}


def build(
    folder: Path, pyodide: Path | None, added: Sequence[Path], withdrawn: Sequence[str] = ()
) -> list[str]:
    """Build the site in `folder`, and return the names of the teacher's files that are public.

    The site that is already there changes only if the whole build works.
    """
    site = SiteFolder(folder)
    kernel = import_module("jupyterlite_pyodide_kernel.constants")
    if pyodide:
        pyodide = runtime.found_in(pyodide, kernel.PYODIDE_VERSION, kernel.PYODIDE_PYTHON_VERSION)
    chosen = selection.choose(added)
    with (
        locks.locked(folder, partial(say, f"Waiting for another run in {folder} to end…")),
        tempfile.TemporaryDirectory() as scratch,
    ):
        kept, removed = selection.review(site, chosen, withdrawn)
        own = sorted(kept | chosen.files)
        source, built = Path(scratch, "source"), Path(scratch, "site")
        contents.write(source / "files", chosen.files, kept)
        _assemble(source, built, pyodide, kernel.PYODIDE_PYTHON_VERSION)
        pages.write(built, own)
        for name, reason in removed.items():
            site.withdraw(name, reason)
        site.replace_with(built, own)
    return own


def _assemble(source: Path, site: Path, pyodide: Path | None, python: str) -> None:
    made = packages.write_wheels(source / "wheels", python)
    config = _config([path.relative_to(source).as_posix() for path in made], bool(pyodide), python)
    (source / "jupyter-lite.json").write_text(json.dumps(config), "utf-8")
    (source / "overrides.json").write_text(json.dumps(SETTINGS), "utf-8")
    (source / "jupyter_lite_config.json").write_text(json.dumps(BUILD_SETTINGS), "utf-8")
    _run_jupyterlite(source, site)
    shutil.move(source / "wheels", site)
    if pyodide:
        runtime.copy(pyodide, site / "static/pyodide")


def _config(wheels: list[str], is_self_contained: bool, python: str) -> dict[str, Any]:
    startup = f"/lib/python{python}/site-packages/noughts/site/kernel_startup.py"
    options = {"packages": [FROM_THE_KERNEL + w for w in wheels], "env": {"PYTHONSTARTUP": startup}}
    kernel: dict[str, Any] = {"loadPyodideOptions": options}
    if is_self_contained:
        kernel |= {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
    data = {
        "appName": "noughts",
        "exposeAppInBrowser": True,
        "litePluginSettings": {KERNEL: kernel},
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": data}


def _run_jupyterlite(source: Path, site: Path) -> None:
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(site)]
    command += ["--apps", "lab", "--apps", "repl", "--no-sourcemaps", "--no-unused-shared-packages"]
    done = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise NoughtsError(f"JupyterLite's build failed:\n{(done.stdout + done.stderr)[-1500:]}")
