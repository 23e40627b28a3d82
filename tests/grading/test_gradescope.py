"""The manual's recipe, as it is written there."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from classroom import PERFECT, folder_of, notebook

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_autograder_is_built_and_grades(tmp_path):
    """`GRADESCOPE_PYTHON` may name a Python 3.10 to begin from, as Gradescope does."""
    manual = (ROOT / "docs/teachers.md").read_text("utf-8").replace("/autograder", str(tmp_path))
    source = folder_of(tmp_path / "source", dict(re.findall(r"`(\S+)`:\n\n```sh\n([^`]+)", manual)))
    folder_of(tmp_path, {"submission/hw.ipynb": notebook("import numpy", PERFECT)})
    (source / "rubric.toml").write_text("seed = 1")
    subprocess.run([shutil.which("uv"), "build", "--wheel", "-o", source, ROOT], check=True)
    python = os.environ.get("GRADESCOPE_PYTHON", sys.executable)
    subprocess.run([python, "-m", "venv", tmp_path / "system"], check=True)
    environment = os.environ | {"PATH": f"{tmp_path}/system/bin:{os.environ['PATH']}"}
    for script in ("setup.sh", "run_autograder"):
        (source / script).chmod(0o755)
        subprocess.run([source / script], env=environment, cwd=tmp_path, check=True)
    assert json.loads((tmp_path / "results/results.json").read_bytes())["score"] == 100
