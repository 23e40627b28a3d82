"""A copy of Pyodide, from npm or the full distribution, for a site that serves it itself."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError

LOCK = "pyodide-lock.json"


def found_in(folder: Path, version: str, python: str) -> Path:
    """Return the folder that holds Pyodide, which is `folder` or a folder directly inside it."""
    advice = f"Run `npm install --no-save pyodide@{version}`, and give node_modules/pyodide."
    locks = [*folder.glob(LOCK), *sorted(folder.glob(f"*/{LOCK}"))]
    if not (locks and locks[0].with_name("pyodide.mjs").is_file()):
        raise NoughtsError(f"{folder} does not hold Pyodide. {advice}")
    found = re.search(r'"python":\s*"(\d+\.\d+)', locks[0].read_text("utf-8"))
    if not found or found[1] != python:
        raise NoughtsError(f"The Pyodide in {folder} is not for Python {python}. {advice}")
    return locks[0].parent


def copy(pyodide: Path, target: Path) -> None:
    """Copy Pyodide, and remove from its list of packages those that the copy lacks."""
    shutil.copytree(pyodide, target, ignore=shutil.ignore_patterns("*.html", "*.map", "*.d.ts"))
    lock = json.loads((target / LOCK).read_bytes())
    listed = lock["packages"]
    if not (target / listed["micropip"]["file_name"]).exists():
        _download(listed["micropip"], lock["info"]["python"], target)
    lock["packages"] = {
        name: one for name, one in listed.items() if (target / one["file_name"]).exists()
    }
    (target / LOCK).write_text(json.dumps(lock), "utf-8")


def _download(package: dict[str, Any], python: str, target: Path) -> None:
    """The kernel cannot start without micropip, which npm's package leaves out."""
    wanted = f"{package['name']}=={package['version']}"
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
    command += ["--python-version", python, "--dest", str(target), wanted]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        why = done.stderr.strip().rpartition("\n")[2]
        raise NoughtsError(f"pip could not download {wanted}, which this Pyodide lacks. {why}")
    package["sha256"] = hashlib.sha256((target / package["file_name"]).read_bytes()).hexdigest()
