"""`update`: a tournament that takes in new, changed and withdrawn entries."""

import csv
import json
import shutil
from itertools import count

import pytest

import noughts
from classroom import DICE, FIRST, LAST, folder_of
from noughts.tournaments import pseudonyms, results_log

WEEK_ONE = {"ann.py": FIRST, "bo.py": LAST, "cy.py": DICE, "di.py": FIRST + "# Di"}
WEEK_TWO = {"ann.py": FIRST, "bo.py": DICE + "# Bo", "cy.py": DICE, "ed.py": LAST + "# Ed"}


def run(tmp_path, files, out="cup", **settings):
    """The result, and how many games were played for it."""
    shutil.rmtree(tmp_path / "class", ignore_errors=True)
    played = []
    settings |= {"on_progress": lambda *counts: played.append(counts)}
    folder = folder_of(tmp_path / "class", files)
    return noughts.tournament("classic", folder, tmp_path / out, **settings), len(played)


def key(tmp_path):
    with (tmp_path / "cup-key.csv").open(newline="") as file:
        return {row["name"]: row["pseudonym"] for row in csv.DictReader(file)}


def moves(result):
    return [(game.players, game.moves) for game in result.games]


@pytest.mark.slow
def test_only_the_missing_games_are_played_and_the_result_is_that_of_a_new_tournament(tmp_path):
    first, _ = run(tmp_path, WEEK_ONE)
    with pytest.raises(noughts.NoughtsError, match="--update"):
        run(tmp_path, WEEK_TWO)
    updated, played = run(tmp_path, WEEK_TWO, update=True)
    assert played == 10 and moves(updated) == moves(run(tmp_path, WEEK_TWO, "other")[0])
    assert len((tmp_path / "cup/games.jsonl").read_text().splitlines()) == 12
    assert run(tmp_path, WEEK_TWO)[1] == 0
    restored, played = run(tmp_path, WEEK_ONE, update=True)
    assert (moves(restored), played) == (moves(first), 0)


@pytest.mark.slow
def test_pseudonyms_stay_and_none_is_given_to_somebody_else(tmp_path):
    run(tmp_path, WEEK_ONE, pseudonyms=True)
    before = key(tmp_path)
    result, played = run(tmp_path, WEEK_TWO, pseudonyms=True, update=True)
    after = key(tmp_path)
    assert played == 10 and before.items() <= after.items() and len({*after.values()}) == 5
    assert {one.name for one in result.standings} == {after[name[:-3]] for name in WEEK_TWO}
    (tmp_path / "cup-key.csv").unlink()
    with pytest.raises(noughts.NoughtsError, match="Without the key"):
        run(tmp_path, WEEK_ONE, pseudonyms=True, update=True)
    assert (
        run(tmp_path, WEEK_TWO, pseudonyms=True)[1] == 0 and key(tmp_path).items() < after.items()
    )


@pytest.mark.parametrize("survived", range(4))
@pytest.mark.slow
def test_a_kill_before_any_write_loses_nothing(tmp_path, monkeypatch, survived):
    run(tmp_path, WEEK_ONE, pseudonyms=True)
    writes, before = count(), key(tmp_path)

    def dying(write):
        def attempt(*arguments):
            if next(writes) == survived:
                raise KeyboardInterrupt
            write(*arguments)

        return attempt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(results_log, "write_atomically", dying(results_log.write_atomically))
        patched.setattr(pseudonyms, "write_key", dying(pseudonyms.write_key))
        run(tmp_path, WEEK_TWO, pseudonyms=True, update=True)
    assert run(tmp_path, WEEK_TWO, pseudonyms=True, update=True)[1] == 10
    assert run(tmp_path, WEEK_ONE, pseudonyms=True, update=True)[1] == 0
    assert before.items() <= key(tmp_path).items()


@pytest.mark.slow
def test_a_folder_without_digests_takes_new_entries_and_does_not_guess_at_changed_ones(tmp_path):
    run(tmp_path, WEEK_ONE)
    stored = json.loads((manifest := tmp_path / "cup/tournament.json").read_text())
    del stored["digests"]
    manifest.write_text(json.dumps(stored))
    with pytest.raises(noughts.NoughtsError, match="Run its own command once more"):
        run(tmp_path, WEEK_TWO, update=True)
    assert run(tmp_path, WEEK_ONE | {"ed.py": LAST}, update=True)[1] == 8


def test_other_rules_and_swiss_rounds_are_refused(tmp_path):
    run(tmp_path, WEEK_ONE)
    for settings, words in ({"seed": 1}, "seed"), ({"swiss": 2}, "Swiss"):
        with pytest.raises(noughts.NoughtsError, match=words):
            run(tmp_path, WEEK_TWO, update=True, **settings)
