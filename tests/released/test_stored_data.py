"""What a release stored opens whole, and goes on."""

import gzip
import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

import noughts
from classroom import PERFECT
from grading_runs import table, type_into
from hosting import Server, in_a_loop

since_7cf850e = pytest.mark.parametrize("release", ["7cf850e"], indirect=True)


def test_a_game_file_opens(release):
    game = noughts.load(release.folder / "game.json")
    assert game.as_dict() == release.read("game.json")
    assert game.states[0] == noughts.position("wild", board="X../.O./...")
    assert game.states[-1].winner == game.winner


def test_the_archive_lists_its_games_and_resumes_the_unfinished_one(release, cli):
    def history():
        return [game["moves"] for game in json.loads(cli("history", "--json").stdout)]

    unfinished, finished = history()
    assert finished == ["a1", "a2", "b1", "b2", "c1"] and len(unfinished) == 2
    free = noughts.position("classic", moves=unfinished).legal_moves[0]
    cli("play", "--resume", typed=f"{free}\n")
    resumed, untouched = history()
    assert resumed[:3] == [*unfinished, free] and len(resumed) == 4 and untouched == finished


@in_a_loop
async def test_the_archive_keeps_its_room_and_its_visitors_settings(release):
    with closing(sqlite3.connect(release.folder / "home" / "archive.sqlite")) as database, database:
        database.execute("UPDATE rooms SET room = json_set(room, '$.used', ?)", [time.time()])
    link = (release.folder / "room.txt").read_text().strip()
    with Server() as server:
        assert (await server.visit("", "ada")).scene["preferences"]["theme"] == "chalk"
        ben, ada = [await server.visit(link, name) for name in ("ben", "ada")]
        ben.send("move", move="a1")
        assert (await ada.sees("b2 a1"))["game"]["variant"] == "misere"


def test_a_half_played_tournament_goes_on_to_the_same_games(release, cli):
    log = release.folder / "cup" / "games.jsonl"
    played = log.read_bytes()
    result = cli("tournament", "classic", "submissions", "rule-based", "--out", "cup", "--json")
    assert list(json.loads(result.stdout)["left_out"]) == ["eli"]
    assert log.read_bytes().startswith(played) and played.count(b"\n") == 10
    games = [json.loads(line) for line in log.read_bytes().splitlines()]
    assert len(games) == 20
    assert {" ".join(g["players"]): g["moves"] for g in games} == release.read("cup-games.json")


def rows_in(folder):
    return {row["name"]: row for row in table(folder / "grades.csv")}


@pytest.mark.slow
def test_a_grades_folder_takes_a_regrade_and_keeps_the_other_rows(release, cli):
    before = rows_in(release.folder / "grades")
    (release.folder / "mended.py").write_text(PERFECT)
    cli("grade", "mended.py", "--student", "dee", "--out", "grades", "--rubric", "rubric.toml")
    after = rows_in(release.folder / "grades")
    assert (before.pop("dee")["total"], after.pop("dee")["total"]) == ("0", "12")
    added = {"status": "graded", "penalty": "0", "adjustment": "0"}
    assert after == {name: row | added for name, row in before.items()} and len(after) == 4


@pytest.mark.slow
def test_the_same_work_gets_the_same_marks(release, cli):
    cli("grade", "submissions", "--out", "again", "--rubric", "rubric.toml")
    before, after = (rows_in(release.folder / name) for name in ("grades", "again"))
    for name in "ada", "ben", "cy", "dee":  # eli's syntax error is held by an older Python
        columns = "total", "legal", "perfect", "match", "mistake"
        if name in ("ben", "cy"):  # their scores against `random` depend on the games' seeds
            columns = "legal", "perfect", "mistake"
        assert [after[name][one] for one in columns] == [before[name][one] for one in columns]


@pytest.mark.slow
def test_a_typed_total_in_an_old_sheet_becomes_an_adjustment(release, cli):
    type_into(release.folder / "grades", "ben", total="9", penalty="my own column")
    (release.folder / "zoe.py").write_text("")
    done = cli("grade", "zoe.py", "--out", "grades", "--rubric", "rubric.toml")
    ben = rows_in(release.folder / "grades")["ben"]
    parts = sum(float(ben[part]) for part in ("legal", "perfect", "match"))
    assert (ben["total"], float(ben["adjustment"])) == ("9", 9 - parts), done.stderr
    assert ben["penalty (own)"] == "my own column"
    assert "ben: 9 of 12" in (release.folder / "grades/ben/feedback.html").read_text("utf-8")


@since_7cf850e
def test_grades_with_parts_go_on_to_the_gradebook(release, cli):
    grades, export = release.folder / "hw/grades", release.folder / "export.csv"
    type_into(grades, "ngbo", b="15")
    export.write_text(
        "Student,ID,Section,HW (1)\nPoints Possible,,,70\nLee,101,A,\nNg,102,A,\nWu,103,A,\n"
    )
    options = "--out", grades, "--rubric", "hw/rubric.toml", "--gradebook", export
    assert cli("grade", "hw/canvas", *options).returncode == 0
    found = {
        name: (row["total"], row["status (own)"], row["status"])
        for name, row in rows_in(grades).items()
    }
    assert found == {
        "leeann": ("35", "5", "graded"),
        "ngbo": ("25", "0", "graded"),
        "wucy": ("", "", "held"),  # a PDF, which that release gave 0
    }
    assert [row["HW (1)"] for row in table(grades / "gradebook.csv")] == ["70", "70", "50"]
    page = (grades / "ngbo_102/feedback.html").read_text("utf-8")
    assert "ngbo: 25 of 35" in page and "10 of 20" not in page and "alpha-beta prunes" in page


@since_7cf850e
def test_a_half_played_tournament_with_pseudonyms_goes_on(release, cli):
    key = (release.folder / "masked-key.csv").read_bytes()
    cli("tournament", "classic", "submissions", "rule-based", "--out", "masked", "--pseudonyms")
    games = map(json.loads, (release.folder / "masked/games.jsonl").read_bytes().splitlines())
    assert {" ".join(g["players"]): g["moves"] for g in games} == release.read("masked-games.json")
    assert (release.folder / "masked-key.csv").read_bytes() == key


@since_7cf850e
def test_a_strategy_is_still_verified(release):
    proof = noughts.prove("misere", verify=release.folder / "misere.strategy")
    assert (proof.passed, proof.value) == (True, 0)


@since_7cf850e
@pytest.mark.slow
def test_a_network_still_plays_and_trains(release):
    path, state = release.folder / "classic.network", noughts.position(board="XX./OO./...")
    games = json.loads(gzip.decompress(path.read_bytes()).partition(b"\n")[0])["games"]
    assert noughts.analyse(state, f"engine:network={path}", seconds=0.1).move == "c1"
    assert noughts.train("classic", path, minutes=0.02).games > games


@since_7cf850e
@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "name"), [("ultimate", "ultimate"), ("ultimate:tiebreak=boards", "ultimate-boards")]
)
def test_a_network_from_before_the_patterns_plays_and_trains_as_well(release, variant, name):
    path = release.folder / f"{name}.network"
    bots = f"engine:simulations=200,network={path}", "engine:simulations=200,network=none"
    assert noughts.match(variant, *bots, games=20).score > 0.8
    assert noughts.train(variant, path, minutes=0.02).games > 500_000
    assert noughts.match(variant, *bots, games=20).score > 0.8


@pytest.mark.slow
@since_7cf850e
def test_late_work_is_marked_by_the_rules_that_its_folder_began_with(release, cli):
    code = (Path(__file__).parents[1] / "specimens/homework/searches.py").read_text("utf-8")
    (release.folder / "hw/canvas/ozdi_104_904_hw.py").write_text(
        f"{code}part_a = assumes_alternation"
    )
    for flags, mark in ([], "0"), ([], "0"), (["--regrade"], "10"):
        cli("grade", "hw/canvas", "--out", "hw/grades", "--rubric", "hw/rubric.toml", *flags)
        assert rows_in(release.folder / "hw/grades")["ozdi"]["a"] == mark
