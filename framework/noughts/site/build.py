"""Runs JupyterLite's build, and puts the result in place of the site that was there."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.site import contents, packages, runtime
from noughts.system.course import lessons
from noughts.views.pages import rendering

MARKER = "noughts-site.txt"
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
# The kernel is a worker, whose script lies so far below the top of the site.
FROM_THE_KERNEL = "../../../../"
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
}


def build(folder: Path, pyodide: Path | None, added: Sequence[Path]) -> None:
    """Nothing in the folder changes unless the whole build works."""
    if (
        folder.exists()
        and any(_replaced_in(folder, keep="files"))
        and not (folder / MARKER).exists()
    ):
        raise NoughtsError(f"{folder} holds something other than a site. Give a new folder.")
    kernel = import_module("jupyterlite_pyodide_kernel.constants")
    if pyodide:
        pyodide = runtime.found_in(pyodide, kernel.PYODIDE_VERSION, kernel.PYODIDE_PYTHON_VERSION)
    with tempfile.TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        own = contents.write(source / "files", added, earlier=folder / "files")
        made = packages.write_wheels(source / "wheels", kernel.PYODIDE_PYTHON_VERSION)
        config = _config([path.relative_to(source).as_posix() for path in made], bool(pyodide))
        (source / "jupyter-lite.json").write_text(json.dumps(config), "utf-8")
        (source / "overrides.json").write_text(json.dumps(SETTINGS), "utf-8")
        _run_jupyterlite(source, site)
        shutil.move(source / "wheels", site)
        if pyodide:
            runtime.copy(pyodide, site / "static/pyodide")
        _write_front_page(site, own)
        _publish(site, folder)


def _config(wheels: list[str], is_self_contained: bool) -> dict[str, Any]:
    kernel: dict[str, Any] = {
        "loadPyodideOptions": {"packages": [FROM_THE_KERNEL + w for w in wheels]}
    }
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


def _write_front_page(site: Path, own: list[str]) -> None:
    titles = {path.name: _title_of(path) for path in lessons()[1:] if path.suffix == ".ipynb"}
    notebooks = [name for name in own if name.endswith(".ipynb")]
    page = rendering.render("site.html", start=lessons()[0].name, lessons=titles, own=notebooks)
    rendering.write(site / "index.html", page)
    (site / MARKER).write_text("`noughts site` made this folder, and may replace what is in it.\n")
    (site / ".nojekyll").touch()  # or GitHub Pages would leave some files out


def _title_of(lesson: Path) -> str:
    first = "".join(json.loads(lesson.read_bytes())["cells"][0]["source"])
    return first.partition("\n")[0].lstrip("# ")


def _replaced_in(folder: Path, keep: str = "") -> list[Path]:
    """A host's own files stay, such as CNAME and .git."""
    return [
        p for p in folder.iterdir() if not p.name.startswith(".") and p.name not in (keep, "CNAME")
    ]


def _publish(site: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for old in (folder / new.name for new in site.iterdir()):
        if old.is_dir():
            shutil.rmtree(old)
    shutil.copytree(site, folder, dirs_exist_ok=True)
