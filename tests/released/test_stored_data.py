"""What a release stored opens whole, and goes on."""

import csv
import json
import sqlite3
import time
from contextlib import closing

import pytest

import noughts
from classroom import PERFECT
from hosting import Server, in_a_loop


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


@pytest.mark.slow
def test_a_grades_folder_takes_a_regrade_and_keeps_the_other_rows(release, cli):
    def rows():
        with (release.folder / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
            return {row["name"]: row for row in csv.DictReader(file)}

    before = rows()
    (release.folder / "mended.py").write_text(PERFECT)
    cli("grade", "mended.py", "--student", "dee", "--out", "grades", "--rubric", "rubric.toml")
    after = rows()
    assert (before.pop("dee")["total"], after.pop("dee")["total"]) == ("0", "12")
    assert after == before and len(after) == 4


@pytest.mark.slow
def test_the_same_work_gets_the_same_marks(release, cli):
    def marks(folder):
        with (release.folder / folder / "grades.csv").open(encoding="utf-8-sig") as file:
            return [row | {"note": bool(row["note"])} for row in csv.DictReader(file)]

    cli("grade", "submissions", "--out", "again", "--rubric", "rubric.toml")
    assert marks("again") == marks("grades")
