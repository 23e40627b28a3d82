import json
from pathlib import Path

import pytest

import noughts
from games import VARIANTS, random_game
from noughts import NoughtsError

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1"
GAME = {
    "format": 1,
    "variant": "classic",
    "players": ["Zoë", "hard"],
    "moves": ["a1", "a2", "b1", "b2", "c1"],
    "winner": 1,
    "ending": "rules",
}


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("*.json")), ids=lambda path: path.stem)
def test_files_of_format_1_open_whole(path):
    assert noughts.load(path).as_dict() == json.loads(path.read_bytes())


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_saved_game_loads_as_it_was(tmp_path, variant):
    for start in random_game(variant, 0)[0:3:2]:
        (game,) = noughts.match(start, "random", "random", games=1).games
        game.save(tmp_path / "game.json")
        loaded = noughts.load(tmp_path / "game.json")
        assert (loaded, loaded.states) == (game, game.states)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_loads_the_same(tmp_path, encoding):
    edited = GAME | {
        "moves": ["A1", " a2", "b1", "B2", "c1"],
        "variant": "Classic",
        "event": "ours",
    }
    text = json.dumps(edited, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert noughts.load(tmp_path / "game.json").as_dict() == GAME


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(GAME)[:-9], "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[1, 2]", "not a game"),
        (" " * 1_000_001, "too large"),
        (GAME | {"format": 2}, "newer format"),
        (GAME | {"variant": "chess"}, "no variant called 'chess'"),
        (GAME | {"moves": ["a1", "a1"]}, "Move 2: a1 is taken"),
        (GAME | {"moves": [*GAME["moves"], "c3"]}, "Move 6.*game is over"),
        (GAME | {"moves": "a1"}, '"moves" is "a1"'),
        (GAME | {"moves": ["a1"]}, "stop before the game is over"),
        (GAME | {"winner": 2}, "X has won"),
        (GAME | {"winner": True}, "1, 2 or null"),
        (GAME | {"players": ["one"]}, "two names"),
        (GAME | {"start": "XXX"}, "3 cells"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "game.json"
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    with pytest.raises(NoughtsError, match=cause):
        noughts.load(path)


def test_a_game_whose_rules_are_in_a_file_says_how_to_give_them(tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps(GAME | {"variant": "domineering"}))
    with pytest.raises(NoughtsError, match="give that file as the variant"):
        noughts.load(path)
