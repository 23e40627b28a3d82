import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import noughts
from noughts.archive.store import Archive, Filter
from noughts.arena.commentary import situation
from noughts.arena.seating import play_on, seats_for
from noughts.arena.table import Seat, Table
from noughts.loading.variants import set_up
from noughts.runners.runner import Reply

SCHEMA_1 = Path(__file__).parents[1] / "data" / "schema-1.sqlite"
WIN = "a1 a2 b1 b2 c1"


def table_after(moves, variant="classic"):
    table = Table(set_up(variant), seats_for("person", "person"), archive=Archive())
    for move in moves.split():
        table.play(move)
    return table


def stored():
    return [" ".join(record.fields["moves"]) for record in Archive().records()]


def test_an_archive_of_schema_1_opens_whole(tmp_path):
    archive = Archive(Path(shutil.copy(SCHEMA_1, tmp_path)))
    games = [(r.game.variant, r.game.moves, r.bots, r.result) for r in archive.records()]
    assert games == [
        ("ultimate", ["e5", "d4"], [None, "easy"], "unfinished"),
        ("wild", ["a1=O", "b1=O", "c1=O"], [None, None], "win"),
        ("classic", WIN.split(), [None, None], "win"),
    ]
    assert archive.setting("preferences") == {"theme": "chalk", "sound": True, "coach": False}
    table, _ = play_on(archive.unfinished(), archive)
    table.play("a1")
    assert archive.unfinished().fields["moves"] == ["e5", "d4", "a1"]


def test_a_killed_process_loses_no_move_that_it_showed(cli):
    command = [sys.executable, "-m", "noughts", "play", "classic", "hard"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        print("a1", file=game.stdin, flush=True)
        assert any("hard played b2" in line for line in game.stdout)
        game.kill()
    assert [game["moves"] for game in json.loads(cli("history", "--json").stdout)] == [["a1", "b2"]]
    assert "hard played c1" in cli("play", "--resume", typed="b1\n").stdout
    assert stored() == ["a1 b2 b1 c1"]


def test_several_processes_write_at_once():
    code = """if True:
        from noughts.arena.seating import *
        for _ in range(15):
            table = new_table("classic", seats_for("person", "person"), False, 0, Archive())
            for move in "a1 a2 b1 b2 c1".split():
                table.play(move)
                assert not table.archive.warning, table.archive.warning
    """
    writers = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert stored() == [WIN] * 45


def test_two_tables_that_resume_one_game_both_keep_theirs():
    table_after("a1")
    archive = Archive()
    one, other = (play_on(archive.unfinished(), archive)[0] for _ in range(2))
    one.play("b2")
    other.play("c3")
    assert sorted(stored()) == ["a1 b2", "a1 c3"]


def test_undo_changes_an_open_game_but_never_a_finished_one():
    table = table_after("a1 a2")
    table.undo()
    assert stored() == ["a1"]
    table.undo()
    assert stored() == []
    table = table_after(WIN)
    table.undo()
    table.play("c3")
    assert stored() == ["a1 a2 b1 b2 c3", WIN]


def test_filters_statistics_and_deleting(cli):
    for moves, variant in [(WIN, "classic"), (WIN, "misere"), ("a1", "classic:size=4")]:
        table_after(moves, variant)
    assert Archive().statistics(Filter(variant="Classic")) == [
        ("classic", "Player 2", 1, 0, 0, 0),
        ("classic:size=4", "Player 2", 0, 0, 0, 1),
    ]
    (lost,) = json.loads(cli("history", "--result", "loss", "--json").stdout)
    assert "Player 2 beat Player 1" in cli("history", "--show", lost["id"]).stdout
    assert cli("history", "--delete", lost["id"]).returncode == 0
    assert "misere" not in cli("history").stdout
    assert cli("history", "--delete", lost["id"]).returncode == 2


def spoil(path, how):
    path.parent.mkdir(parents=True)
    if how == "damaged":
        path.write_bytes(b"not a database" * 100)
    else:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99" if how == "newer" else "CREATE TABLE x (y)")


@pytest.mark.parametrize("how", ["damaged", "newer", "other program's"])
def test_play_goes_on_with_one_warning_and_leaves_a_bad_archive_alone(cli, how):
    spoil(path := Archive().path, how)
    before = path.read_bytes()
    done = cli("play", "classic", "person", typed=WIN.replace(" ", "\n"))
    assert "X wins" in done.stdout
    assert len(done.stderr.splitlines()) == 1 and how in done.stderr
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    assert cli("history").returncode == 2


def test_play_goes_on_where_the_folder_cannot_be_made(cli, tmp_path):
    (tmp_path / "file").touch()
    done = cli("play", typed="b2\n", NOUGHTS_HOME=str(tmp_path / "file" / "home"))
    assert (done.returncode, done.stderr.count("not being saved")) == (0, 1)


def test_a_game_is_saved_whole_once_a_full_disk_has_room_again():
    resource = pytest.importorskip("resource")
    table = table_after("a1")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        table.play("b2")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "not being saved" in table.archive.warning and stored() == ["a1"]
    table.play("c3")
    assert stored() == ["a1 b2 c3"]


def test_a_game_that_is_undone_and_finished_the_same_way_is_one_row():
    table = table_after(WIN)
    for move in ("c3", "c1"):
        table.undo()
        table.play(move)
    assert stored() == [WIN]


def test_two_tables_that_play_one_game_the_same_way_keep_one_row():
    first = table_after("a1")
    second, _ = play_on(Archive().unfinished(), Archive())
    for table, moves in ((second, "a2 b1"), (first, "a2"), (first, "b1 b2 c1"), (second, "b2 c1")):
        for move in moves.split():
            table.play(move)
        assert len(stored()) == 1
    assert stored() == [WIN]


def test_playing_on_from_a_replay_adds_a_row_only_where_it_differs():
    table_after(WIN)
    table, _ = play_on(Archive().record(1), Archive(), 2)
    table.play("b1")
    assert stored() == [WIN]
    table.play("c3")
    assert stored() == ["a1 a2 b1 c3", WIN]


@pytest.mark.parametrize("says_who_is_a_bot", [True, False])
def test_a_game_that_is_saved_and_loaded_goes_on_in_its_row(tmp_path, says_who_is_a_bot):
    table = Table(set_up("classic"), [Seat("expert"), Seat("Ada")], archive=Archive())
    table.play("a1")
    replace(table.game, bots=table.game.bots if says_who_is_a_bot else None).save(tmp_path / "g")
    loaded, remark = play_on(noughts.load(tmp_path / "g"), Archive())
    assert [seat.config for seat in loaded.seats] == [None, None] and not remark
    loaded.play("b2")
    assert stored() == ["a1 b2"]


def test_a_bot_that_is_gone_is_replaced_openly():
    def mine(state):
        return state.legal_moves[0]

    game = Table(set_up("classic"), seats_for("person", mine)).game
    table, remark = play_on(game, Archive())
    assert table.seats[1].config and "mine is not defined now" in remark
    _, remark = play_on(replace(game, bots=None), Archive())
    assert "mine is taken for a person" in remark


def test_a_stand_in_for_a_missing_bot_leaves_the_stored_game_as_it_was():
    table = Table(set_up("classic"), seats_for("person", lambda state: "a1"), archive=Archive())
    table.play("b2")
    table.answer(table.request(), Reply("a1", 0))
    play_on(before := Archive().unfinished(), Archive())[0].play("c3")
    copy, original = Archive().records()
    assert original == before and copy.opponent.startswith("medium for ")


def test_a_forfeited_game_loads_as_forfeited():
    (game,) = noughts.match("classic", "random", lambda state: None, 1).games
    table, _ = play_on(game, Archive())
    assert table.mover is None and table.game == game and "illegal move" in situation(table)


def test_the_second_players_game_stays_theirs_when_they_play_on():
    game = noughts.match("classic", "random", "random", 1).games[0]
    game = replace(game, players=["Ada", "Bo"], moves=WIN.split(), winner=1, bots=[None, None])
    table, _ = play_on(Archive().keep(game, 2, "room", None), Archive(), 4)
    for move in ("c3", "c2"):
        table.play(move)
    assert [(r.opponent, r.result) for r in Archive().records()] == [
        ("Ada", "win"),
        ("Ada", "loss"),
    ]


def test_a_bots_opening_move_alone_is_not_stored():
    table = Table(set_up("classic"), seats_for("person", "easy"), opener=1, archive=Archive())
    table.answer(table.request(), Reply("b2", 0))
    assert stored() == []
    table.play("a1")
    assert stored() == ["b2 a1"]


def test_the_migration_finds_each_owners_side_and_reading_changes_no_file(tmp_path):
    archive = Archive(path := Path(shutil.copy(SCHEMA_1, tmp_path)))
    with closing(sqlite3.connect(path)) as database, database:  # as a room's second player
        database.execute("UPDATE games SET opponent = 'Player 1', result = 'loss' WHERE id = 1")
    before, records = path.read_bytes(), archive.records()
    assert [record.side for record in records] == [1, 1, 2] and path.read_bytes() == before
    archive.remember("anything", 1)
    assert archive.records() == records and len({record.origin for record in records}) == 3
