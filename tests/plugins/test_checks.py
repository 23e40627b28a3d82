"""An outside package adds a check, an exercise and a prover, and every command can use them."""

import json
import os
import shlex
import subprocess
import sys
import zipfile

import pytest

from classroom import folder_of
from lessons import ROOT

EXAMPLE = ROOT / "examples/opening-check"
MORE = """
import noughts
from noughts.checks import NotYet, exercise

def doubled(attempt):
    if attempt.number(2) != 4:
        raise NotYet("Twice 2 is 4.")
    return "It doubles."

@noughts.hookimpl
def noughts_checks():
    return {"exercise:doubled": exercise(doubled)}

@noughts.hookimpl
def noughts_train(variant, save):
    if variant == "slippery":
        save(b"learnt")
        return "Trained elsewhere."
"""
RUBRIC = """
[part.reply]
expect = "openings"
openings = "a1 b2 c3"
points = 9
partial = true

[part.doubled]
expect = "exercise"
points = 1
"""
# The centre is the only answer to a corner, and a corner the only answer to the centre.
WORK = "def reply(state): return 'b2' if 'b2' in state.legal_moves else 'b1'\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    install = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--no-build-isolation"]
    subprocess.run([*install, "--python", sys.executable, "--target", folder, EXAMPLE], check=True)
    info = {"METADATA": "Name: more\nVersion: 1\n", "entry_points.txt": "[noughts]\nmore = more\n"}
    files = {f"more-1.dist-info/{name}": text for name, text in info.items()}
    return str(folder_of(folder, files | {"more.py": MORE}))


def test_the_manual_shows_the_whole_example():
    assert (EXAMPLE / "noughts_openings.py").read_text() in (
        ROOT / "docs/how-to/add-a-check.md"
    ).read_text("utf-8")


@pytest.mark.slow
def test_a_rubric_sets_its_setting_and_gets_partial_credit_and_feedback(cli, tmp_path, site):
    folder_of(tmp_path, {"hw/rubric.toml": RUBRIC, "ann.py": f"{WORK}def doubled(n): return 2 * n"})
    options = "--rubric", "hw/rubric.toml", "--out", "out", "--json"
    (row,) = json.loads(cli("grade", "ann.py", *options, PYTHONPATH=site).stdout)
    assert (row["reply"], row["doubled"]) == (6, 1)
    assert "After b2 it plays b1" in (tmp_path / "out/ann/feedback.html").read_text("utf-8")
    output = json.loads((tmp_path / "out/results.json").read_bytes())["tests"][0]["output"]
    again = cli(*shlex.split(output.rpartition(": noughts ")[2]), PYTHONPATH=site)
    assert again.returncode == 1 and again.stdout.strip() in output
    (tmp_path / "hw/rubric.toml").write_text(RUBRIC.partition("[part.doubled]")[0])
    cli("new", "autograder", "hw", PYTHONPATH=site)
    assert any(
        "openings" in name for name in zipfile.ZipFile(tmp_path / "hw/autograder.zip").namelist()
    )


def test_a_setting_of_the_wrong_type_is_refused_with_its_line(cli, tmp_path, site):
    folder_of(tmp_path, {"rubric.toml": RUBRIC.replace('"a1 b2 c3"', "3"), "ann.py": WORK})
    done = cli("grade", "ann.py", "--rubric", "rubric.toml", "--out", "out", PYTHONPATH=site)
    assert done.returncode == 2 and "line 4" in done.stderr


def test_verify_and_train_reach_an_outside_package(tmp_path, site):
    code = """if True:
        import noughts
        assert noughts.verify("doubled", lambda n: 2 * n).message == "It doubles."
        assert not noughts.verify("doubled", lambda n: 3 * n)
        assert not noughts.verify("openings", lambda state: state.legal_moves[0])
        assert noughts.train("slippery", "my.network") == "Trained elsewhere."
    """
    environment = os.environ | {"PYTHONPATH": site}
    subprocess.run([sys.executable, "-c", code], env=environment, cwd=tmp_path, check=True)
    assert (tmp_path / "my.network").read_bytes() == b"learnt"
