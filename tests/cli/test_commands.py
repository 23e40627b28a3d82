import json

import pytest

from noughts.cli.lab import copy_course, lessons


def test_analyse_prints_json(cli):
    found = json.loads(cli("analyse", "classic", "--board", "XX./OO./...", "--json").stdout)
    assert (found["move"], found["value"]) == ("c1", 1)


def test_what_a_bot_prints_stays_out_of_the_json(cli, tmp_path):
    (tmp_path / "noisy.py").write_text(
        "def play(state):\n print('hm')\n return state.legal_moves[0]"
    )
    done = cli("match", "classic", "perfect", "noisy.py", "--games", 4, "--json")
    assert json.loads(done.stdout)["losses"] == 0
    assert "hm" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        "analyse classic --board XXX/OOO/...",
        "analyse classic --board ......... --moves b2",
        "analyse classic --moves a1,a2,b1,b2,c1",
        "analyse ultimate --bot perfect",
        "match classic random nobody",
        "match classic random random --games 0",
        "play chess",
    ],
)
def test_wrong_input_exits_2_with_one_message(cli, call):
    done = cli(*call.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_a_game_in_the_terminal_explains_a_bad_move_and_goes_on(cli):
    done = cli("play", "classic", "person", typed="A1\na1\nb3\nundo\na2\nb1\nb2\nc1\nquit\n")
    assert done.returncode == 0
    assert "a1 is taken by X" in done.stdout
    assert "1 X X X\n2 O O .\n3 . . .\n\nX wins" in done.stdout


def test_the_bot_replies_in_the_terminal(cli):
    assert "hard played b2" in cli("play", "classic", "hard", typed="a1\n").stdout


def test_a_narrow_console_encoding_does_not_crash_a_command(cli):
    assert cli("list", PYTHONIOENCODING="ascii").returncode == 0


def test_copying_the_course_again_keeps_edits_and_restores_what_is_missing(tmp_path):
    first = tmp_path / lessons()[0].name
    assert copy_course(tmp_path) == lessons()
    first.write_text("my work")
    assert (copy_course(tmp_path), first.read_text()) == ([], "my work")
    first.unlink()
    assert copy_course(tmp_path) == lessons()[:1]
