"""The autograder's zip, run as Gradescope runs it."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from classroom import PERFECT, folder_of, notebook
from driving import until
from grading_runs import CHECKS, DOUBLES, OWN_TEST


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_autograder_is_built_and_grades(tmp_path, cli):
    """`GRADESCOPE_PYTHON` may name a Python 3.10 to begin from, and `NEWEST_PYTHON` a 3.14."""
    assert cli("new", "homework", "hw").returncode == 0
    (tmp_path / "hw/rubric.toml").write_text("seed = 1")
    assert cli("new", "autograder", "hw").returncode == 0
    shutil.unpack_archive(tmp_path / "hw/autograder.zip", source := tmp_path / "source")
    folder_of(tmp_path, {"submission/hw.ipynb": notebook("import numpy", PERFECT)})
    python = os.environ.get("GRADESCOPE_PYTHON", sys.executable)
    newest = os.environ.get("NEWEST_PYTHON", sys.executable)
    subprocess.run([python, "-m", "venv", tmp_path / "system"], check=True)
    environment = os.environ | {"PATH": f"{tmp_path}/system/bin:{os.environ['PATH']}"}
    for script in ("setup.sh", "run_autograder"):
        text = (source / script).read_text("utf-8")
        assert script != "setup.sh" or "--python 3.14 " in text
        text = text.replace("--python 3.14", f"--python {newest}")
        (source / script).write_text(text.replace("/autograder", str(tmp_path)), "utf-8")
        (source / script).chmod(0o755)
        subprocess.run([source / script], env=environment, cwd=tmp_path, check=True)
    assert json.loads((tmp_path / "results/results.json").read_bytes())["score"] == 100


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_a_run_that_is_cut_short_leaves_the_marks_so_far_and_holds_the_rest(tmp_path):
    slow = OWN_TEST.replace("own", "slow").replace('double"', 'sleeps"').replace("= 1\n", "= 99\n")
    started = tmp_path / "started"
    work = f"{DOUBLES}\nimport time\ndef sleeps(n): open({str(started)!r}, 'w'), time.sleep(99)"
    folder_of(tmp_path, {"rubric.toml": OWN_TEST + slow, "checks.py": CHECKS, "in/hw.py": work})
    command = ["grade", "in", "--single", "--out", "out", "--rubric", "rubric.toml"]
    with subprocess.Popen([sys.executable, "-m", "noughts", *command], cwd=tmp_path) as run:
        until(started.exists)
        run.terminate()
    results = json.loads((tmp_path / "out/results.json").read_bytes())
    assert (results["score"], [test.get("score") for test in results["tests"]]) == (5, [5, None])
