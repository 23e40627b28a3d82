"""The autograder's zip holds the packages that the rubric needs."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution, version

import pytest

from classroom import PERFECT, folder_of
from lessons import ROOT

UV = [sys.executable, "-m", "uv"]
RUBRIC = """
variant = "boxes"
part.a = {function = "MyBot", expect = "match", opponent = "last", games = 2, score = 0, points = 1}
part.b = {function = "MyBot", test = "checks.py::t", points = 2}
"""
CHECKS = "import pytest, noughts_boxes\ndef t(f): assert f(noughts_boxes.boxes('1')) == 0"


def install(tmp_path, editable, extra=()):
    """Install the outside package in a folder, and return the environment that finds it."""
    project = folder_of(shutil.copytree(ROOT / "tests/outside", tmp_path / "project"), dict(extra))
    with (project / "pyproject.toml").open("a") as file:  # which needs no other build tool
        file.write('[tool.hatch.build]\ndev-mode-dirs = ["."]\n')
    options = ["--offline", "--no-build-isolation", "--python", sys.executable]
    options += ["--target", tmp_path / "site", *(["-e"] if editable else []), project]
    subprocess.run([*UV, "pip", "install", *options], check=True)
    folders = [tmp_path / "site", *([project] if editable else [])]
    return {"PYTHONPATH": os.pathsep.join(map(str, folders))}


def pack(tmp_path, cli, environment, rubric=RUBRIC, checks=CHECKS):
    folder_of(tmp_path / "hw", {"rubric.toml": rubric, "checks.py": checks})
    done = cli("new", "autograder", "hw", **environment)
    assert done.returncode == 0, done.stderr
    shutil.unpack_archive(tmp_path / "hw/autograder.zip", tmp_path / "source")
    return {wheel.name.partition("-")[0]: wheel for wheel in (tmp_path / "source").glob("*.whl")}


@pytest.mark.slow
def test_an_editable_opponent_is_packed_with_what_it_imports_and_no_more(tmp_path, cli):
    code = (ROOT / "tests/outside/noughts_boxes/__init__.py").read_text() + "import sibling\n"
    extra = {"noughts_boxes/__init__.py": code, "sibling.py": "", "solution.py": ""}
    found = pack(tmp_path, cli, install(tmp_path, True, extra), '[match]\nopponent = "last"')
    assert found.keys() == {"noughts", "noughts_boxes"}
    names = {name for name in zipfile.ZipFile(found["noughts_boxes"]).namelist() if ".py" in name}
    assert names == {"noughts_boxes/__init__.py", "sibling.py"}


@pytest.mark.slow
def test_a_compiled_package_from_an_index_becomes_a_requirement(tmp_path, cli):
    rubric = 'part.a = {test = "checks.py::t", points = 1}'
    found = pack(tmp_path, cli, {}, rubric, "import greenlet, numpy\ndef t(f): pass")
    (info,) = (one for one in zipfile.Path(found["noughts"]).iterdir() if "dist-info" in one.name)
    pinned = [need for need in PathDistribution(info).requires if need.startswith("greenlet")]
    assert found.keys() == {"noughts"} and pinned == [f"greenlet=={version('greenlet')}"]


def test_a_local_package_with_compiled_code_is_refused(tmp_path, cli):
    environment = install(tmp_path, False, {"noughts_boxes/fast.so": ""})
    folder_of(tmp_path / "hw", {"rubric.toml": 'variant = "boxes"'})
    done = cli("new", "autograder", "hw", **environment)
    assert done.returncode == 2 and "fast.so" in done.stderr
    assert not (tmp_path / "hw/autograder.zip").exists()


@pytest.mark.slow
@pytest.mark.parametrize("editable", [False, True])
def test_the_wheels_grade_in_a_fresh_environment(tmp_path, cli, editable):
    found = pack(tmp_path, cli, install(tmp_path, editable))
    for folder in "project", "site", "hw":
        shutil.rmtree(tmp_path / folder)
    subprocess.run([*UV, "venv", "--python", sys.executable, tmp_path / "venv"], check=True)
    python = tmp_path / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.run([*UV, "pip", "install", "--python", python, *found.values()], check=True)
    folder_of(tmp_path, {"class/ann.py": PERFECT})
    options = "--rubric", "source/rubric.toml", "--out", "grades", "--json"
    rows = subprocess.check_output(
        [python, "-m", "noughts", "grade", "class", *options], cwd=tmp_path
    )
    assert [row["total"] for row in json.loads(rows)] == [3]
