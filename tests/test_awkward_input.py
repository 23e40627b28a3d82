"""Whatever a public call or a command is given, it does its work or says what was wrong."""

import inspect
import io
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import numpy
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import noughts
from noughts import NoughtsError
from noughts.cli.app import main

TINY = "classic:rows=1,columns=3,line=2"
ENDINGS = ["", ".py", ".ipynb", ".zip", ".json", ".svg"]
PATHS = [
    f"{stem}{ending}"
    for stem in ("x" * 5000, "loop", "folder", "binary", "binary/under", "~nobody-here/a", "a\0b")
    for ending in ENDINGS
]
TEXTS = ["", " ", "-1", "0", "1e999", "nan", "9" * 5000, "\udcff", ":", "a:b=", "::", *PATHS]
TEXTS += [f"{name}={number}" for name in ("classic:size", "mcts:c") for number in TEXTS[2:7]]
VALUES = [
    *(None, True, -1, 0, 2.0, 2.5, float("nan"), 10**30, 10**5000, Fraction(5, 2), 1j, b"x"),
    *(numpy.int64(2), numpy.float32(2), numpy.zeros(2), [], [None], {}, object(), Path("folder")),
    *TEXTS,
]
GAME = noughts.match(TINY, "random", "random", 1).games[0]
CALLS = {
    noughts.position: {"variant": TINY},
    noughts.from_leaves: {"leaves": [1, 2]},
    noughts.solve: {"state": TINY},
    noughts.analyse: {"state": TINY},
    noughts.best_move: {"board": "XO./.X./..O"},
    noughts.winning_mark: {"board": "XO./.X./..O"},
    noughts.match: {"variant": TINY, "first": "random", "second": "random", "games": 1},
    noughts.tournament: {"variant": TINY, "entries": ["random", "minimax"]},
    noughts.check: {"bot": "random", "variant": TINY, "expect": "legal"},
    noughts.check_variant: {"variant": TINY},
    noughts.trace: {"state": TINY},
    noughts.compare: {"state": TINY, "first": "minimax"},
    noughts.load: {"path": "game.json"},
    noughts.make_bot: {"bot": "random"},
    noughts.play: {"variant": TINY, "inline": True},
    noughts.stepper: {"search": TINY},
    noughts.pruning_lab: {"state": TINY},
    noughts.mcts_explorer: {"state": TINY},
    GAME.save: {"path": "game.json"},
    GAME.opening.save: {"path": "state.svg"},
}
COMMANDS = [
    f"analyse {TINY} --bot random --moves a1 --seconds 1 --seed 1",
    f"analyse {TINY} --board X..",
    f"match {TINY} random random --games 1",
    f"play {TINY} random --seed 1",
    "play --game game.json --after 1",
    f"check random --variant {TINY} --expect legal --memory 999",
    f"tournament {TINY} random minimax --out cup --swiss 1 --jobs 1",
    "grade random --out grades --rubric rubric.toml --student a",
    "history --variant classic --opponent a --limit 1",
    "history --show 1",
    "history --delete 1",
    "new bot mine",
]
# An address would be dialled, and a flag takes any value as true or false.
UNTRIED = {"scheduler", "pseudonyms", "inline", "bot_opens"}
SLOTS = [
    (f, name) for f in CALLS for name in inspect.signature(f).parameters if name not in UNTRIED
]
WORDS = [(words := line.split(), n) for line in COMMANDS for n in range(1, line.count(" ") + 1)]
WORDS = [(words, n) for words, n in WORDS if not words[n].startswith("--")]
seeded = settings(
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@pytest.fixture(autouse=True)
def _awkward_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for ending in ENDINGS:
        Path(f"loop{ending}").symlink_to(f"loop{ending}")
        Path(f"folder{ending}").mkdir()
        Path(f"binary{ending}").write_bytes(b"\xff\0\xfe" * 9)
    Path("rubric.toml").write_text(f"variant = '{TINY}'\n[legal]")
    GAME.save("game.json")


def call(function, name, value):
    with suppress(NoughtsError):
        function(**CALLS[function] | {name: value})


def status_of(monkeypatch, words, place, text):
    monkeypatch.setattr(sys, "argv", ["noughts", *words[:place], text, *words[place + 1 :]])
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with pytest.raises(SystemExit) as ending:
        main()
    return ending.value.code


@pytest.mark.slow
@seeded
@given(st.sampled_from(range(len(SLOTS))), st.sampled_from(range(len(VALUES))))
def test_a_call_raises_nothing_but_our_own_errors(slot, value):
    call(*SLOTS[slot], VALUES[value])


@pytest.mark.slow
@seeded
@given(st.sampled_from(WORDS), st.sampled_from(TEXTS) | st.text("a1:=,. é", max_size=5))
def test_a_command_ends_with_a_status_and_no_traceback(monkeypatch, word, text):
    assert status_of(monkeypatch, *word, text) in (0, 1, 2)


def test_numpys_integers_and_whole_floats_are_numbers_like_any_other():
    def games(number):
        return noughts.match("classic", "random", "random", number, seed=numpy.int64(3)).games

    assert games(2.0) == noughts.match("classic", "random", "random", 2, seed=3).games
    assert noughts.check("random", TINY, "legal", seed=numpy.int64(3), memory=512.0).passed
