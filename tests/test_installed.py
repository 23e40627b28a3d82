"""The built wheel, installed away from the checkout, with the example package beside it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from driving import Lab, cell, marked, serving
from hosting import Server

ROOT = Path(__file__).parents[1]
GAMES = "connect-four", "dots-and-boxes", "othello", "breakthrough"
UV = [sys.executable, "-m", "uv", "--offline"]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """It borrows this environment's libraries, but not the link to the checkout among them."""
    if given := os.environ.get("NOUGHTS_INSTALLED_PYTHON"):  # to try another way of installing
        return given
    home = tmp_path_factory.mktemp("installed")
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    shutil.copytree(Path(sys.prefix, "share", "jupyter"), home / "share" / "jupyter")
    python = str(Path(paths["scripts"], Path(sys.executable).name))
    subprocess.run(
        [
            *UV,
            "build",
            "--no-build-isolation",
            "--python",
            sys.executable,
            "--wheel",
            "-o",
            home,
            ROOT,
        ],
        check=True,
    )
    install = ["pip", "install", "--no-deps", "--no-build-isolation", "--python", python]
    examples = (ROOT / "examples" / name for name in GAMES)
    subprocess.run([*UV, *install, *home.glob("*.whl"), *examples], check=True)
    return python


def run(python, folder, *arguments):
    return subprocess.run(
        [python, *arguments], cwd=folder, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def test_it_is_the_installed_copy_with_its_type_marker(python, tmp_path):
    where = Path(run(python, tmp_path, "-c", "import noughts; print(noughts.__file__)").strip())
    assert ROOT not in where.parents and where.with_name("py.typed").exists()
    assert run(python, tmp_path, "-m", "noughts", "--version").startswith("noughts 0.")


@pytest.mark.slow
def test_a_scaffold_a_check_and_a_tournament(python, tmp_path):
    command = python, tmp_path, "-m", "noughts"
    run(*command, "new", "bot", "mine")
    assert json.loads(run(*command, "check", "mine.py", "--expect", "legal", "--json"))["passed"]
    run(*command, "tournament", "connect-four", "mine.py", "stacker", "--out", "out")
    assert "stacker" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_example_packages_pass_their_own_tests(python, tmp_path):
    for name in GAMES:
        shutil.copy(next((ROOT / "examples" / name).glob("test_*.py")), tmp_path)
    assert "20 passed" in run(python, tmp_path, "-m", "pytest", "-q")


@pytest.mark.slow
def test_the_lab_opens_the_course_and_draws_the_examples_board(python, browser, tmp_path):
    with serving(tmp_path, python) as server:
        assert (server.course / "00-start.ipynb").exists()
        lab = Lab.scratch(browser, server)
        board = lab.run("noughts.play('connect-four', 'stacker')")
        cell(board, "b1").click()
        expect(board.get_by_role("button", name="b6, X")).to_be_visible()
        expect(marked(board)).to_have_count(2)
        lab.page.close()


@pytest.mark.slow
def test_the_server(python, browser):
    with Server(python=python) as server, browser.new_page() as page:
        page.goto(server.url)
        cell(page, "b2").click()
        expect(marked(page)).to_have_count(2)
