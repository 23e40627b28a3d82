"""The autograder's zip, run as Gradescope runs it."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from classroom import PERFECT, folder_of, notebook


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_autograder_is_built_and_grades(tmp_path, cli):
    """`GRADESCOPE_PYTHON` may name a Python 3.10 to begin from, as Gradescope does."""
    assert cli("new", "homework", "hw").returncode == 0
    (tmp_path / "hw/rubric.toml").write_text("seed = 1")
    assert cli("new", "autograder", "hw").returncode == 0
    shutil.unpack_archive(tmp_path / "hw/autograder.zip", source := tmp_path / "source")
    folder_of(tmp_path, {"submission/hw.ipynb": notebook("import numpy", PERFECT)})
    python = os.environ.get("GRADESCOPE_PYTHON", sys.executable)
    subprocess.run([python, "-m", "venv", tmp_path / "system"], check=True)
    environment = os.environ | {"PATH": f"{tmp_path}/system/bin:{os.environ['PATH']}"}
    for script in ("setup.sh", "run_autograder"):
        text = (source / script).read_text("utf-8")
        (source / script).write_text(text.replace("/autograder", str(tmp_path)), "utf-8")
        (source / script).chmod(0o755)
        subprocess.run([source / script], env=environment, cwd=tmp_path, check=True)
    assert json.loads((tmp_path / "results/results.json").read_bytes())["score"] == 100
