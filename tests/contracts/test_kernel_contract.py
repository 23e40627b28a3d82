"""An author's slips in kernels, each made in a copy of the example package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "connect-four" / "noughts_connect_four"
CHECK = "print(noughts.check_variant(connect_four))"
NO_DRAW = "DRAW if bit_count(taken) == rows * columns - 1 else 0", "0"


@pytest.fixture
def package(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(EXAMPLE, tmp_path / EXAMPLE.name, ignore=ignored)


def change(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def run(package, code):
    code = f"import noughts\nfrom noughts_connect_four import *\nnoughts.bot(stacker)\n{code}"
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (*NO_DRAW, "leaves position[RESULT] at 0. It should be DRAW."),
        ("discs, 3 - player", "discs, player", "leaves position[PLAYER] at 1. It should be 2."),
        ("@kernel\n    def legal", "def legal", "legal needs @kernel above it"),
        ("        return 0\n", "", "must return an integer"),
        ("legal, play,", "legal, play, rollout=legal,", "rollout returns 7"),
        ("legal, play,", "legal, play, inputs=legal,", "and not always one count"),
        ("legal, play,", "legal, play, areas=1,", "needs inputs, areas and patterns together"),
        ("legal, play,", "legal, play, inputs=legal, areas=2, patterns=[0],", "out[1] to 1, which"),
        ("range(columns)[::-1]", "[1, 2, 3, 4, 5, 6, 0]", "symmetries[0] turns this game into"),
        ("out[count] = column", "out[count << 40] = column", "reaches outside a row"),
    ],
)
def test_a_slip_is_named(package, old, new, fault):
    change(package / "compiled.py", old, new)
    assert fault in run(package, CHECK)


def test_a_search_ends_though_the_kernels_forget_the_draw(package):
    change(package / "compiled.py", *NO_DRAW)
    search = "print(noughts.analyse(connect_four, 'fast-mcts:simulations=20000').nodes)"
    assert run(package, search).strip() == "20000"


@pytest.mark.slow
def test_a_constant_that_changes_in_another_file_is_compiled_anew(package):
    count = "from noughts_connect_four import compiled; import ctypes\n"
    count += "row = lambda: (ctypes.c_int64 * 9)(1, 0, 1)\n"
    count += "print(compiled.compile_for(6, 7)[0].ctypes(None, row(), row()))"
    assert run(package, count).strip() == "7"
    change(package / "game.py", "self.top = 1 << rows - 1", "self.top = 1")
    assert run(package, count).strip() == "6"
