"""A tournament plays each student's own bot, or leaves the student out."""

import json

import pytest

from classroom import FIRST, LAST, folder_of, notebook
from handing_in import download, first_moves

pytestmark = pytest.mark.slow

STARTER = "import noughts\n@noughts.bot\ndef starter_bot(state):\n    return 'b2'\n"
OWN = LAST.replace("MyBot", "choose")
UNSETTLED = {
    "a decorated starter in another file": {"starter.py": STARTER, "mine.py": OWN},
    "an imported starter": {
        "starter.py": STARTER,
        "mine.py": f"from starter import starter_bot\n{OWN}",
    },
    "the same decorated starter in every file": {"mine.py": STARTER + OWN},
    "a baseline with bot in its name": {"mine.ipynb": notebook(FIRST, OWN)},
    "a blank beside the solved copy": {"a.py": "def choose(state): ...", "b.py": OWN},
}


@pytest.mark.parametrize("layout", UNSETTLED)
def test_only_function_settles_a_choice_between_bots(tmp_path, layout):
    files = {f"{who}/{name}": code for who in "ab" for name, code in UNSETTLED[layout].items()}
    assert "--function" in first_moves(download(tmp_path, files))["a"]
    assert first_moves(download(tmp_path, files), function="choose") == {"a": "c3", "b": "c3"}


def test_a_students_own_decorator_settles_the_choice_within_a_file(tmp_path):
    files = {"a.py": STARTER + OWN, "b.py": STARTER.replace("b2", "a2") + OWN}
    assert first_moves(download(tmp_path, files)) == {"a": "b2", "b": "a2"}


def test_nobody_plays_a_classmates_bot(tmp_path):
    files = {"alice.py": "import bob\ndef MyBot(state): return bob.MyBot(state)", "bob.py": LAST}
    found = first_moves(download(tmp_path, files))
    assert found["bob"] == "c3" and "bob.py" in found["alice"]


def test_the_command_lists_what_each_entrant_plays_and_keeps_to_its_function(cli, tmp_path):
    folder_of(tmp_path / "in", {"ann.py": STARTER + OWN, "bo.py": STARTER})
    command = "tournament", "classic", "in", "random", "--out", "cup", "--json"
    done = cli(*command, "--function", "choose")
    assert "ann plays choose in ann.py" in done.stderr.partition("games to play")[0]
    assert list(json.loads(done.stdout)["left_out"]) == ["bo"]
    assert cli(*command, "--function", "starter_bot").returncode == 2
