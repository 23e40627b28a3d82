import csv
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter

import psutil
import pytest

import noughts
from classroom import DICE, FIRST, LAST, MISBEHAVING, folder_of
from games import nim
from hosting import free_port
from noughts import NoughtsError

pytestmark = pytest.mark.slow

REMEMBERS = """seen = []
def MyBot(state):
    seen.append(1)
    return state.legal_moves[len(seen) % len(state.legal_moves)]
"""
HONEST = {"first.py": FIRST, "last.py": LAST, "dice.py": DICE, "remembers.py": REMEMBERS}


@pytest.fixture
def honest(tmp_path):
    return folder_of(tmp_path / "honest", HONEST)


def lines(folder):
    return [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]


def test_a_class_of_misbehaving_bots_finishes_and_the_honest_games_are_unaffected(tmp_path, honest):
    bad = {
        f"{name}.py": f"def MyBot(state):\n    {code}" for name, (code, _) in MISBEHAVING.items()
    }
    bad |= {"broken.py": "def MyBot(:", "empty.py": "x = 1"}
    result = noughts.tournament("classic", [honest, folder_of(tmp_path / "bad", bad)], seconds=0.25)
    alone = noughts.tournament("classic", [honest], jobs=1)
    assert [game for game in result.games if game in alone.games] == alone.games
    assert len(result.games) == 15 * 14
    assert "SyntaxError" in result.left_out["broken"] and "no bot" in result.left_out["empty"]
    for game in result.games:
        if game not in alone.games:
            loser = game.players[2 - game.winner]
            assert MISBEHAVING[loser][1] in f"{game.ending} {game.reason}"
    asked = [game for game in result.games if (game.reason or "").startswith("hangs had no move")]
    assert 6 <= len(asked) <= 10
    assert {standing.name for standing in result.standings[:4]} == {name[:-3] for name in HONEST}


def test_each_pair_plays_each_opening_from_both_sides_and_repeats_no_game(honest):
    games = noughts.tournament("classic", [honest / "first.py", honest / "last.py"], games=8).games
    assert len({tuple(game.moves) for game in games}) == 8
    for one, other in zip(games[::2], games[1::2], strict=True):
        assert (one.moves[:2], one.players) == (other.moves[:2], other.players[::-1])
        assert noughts.solve(one.states[2]).value == 0


def test_a_bot_from_a_cell_and_a_game_from_one_take_part():
    result = noughts.tournament(nim, ["perfect", lambda state: 1], games=4)
    assert [(s.rank, s.name, s.games) for s in result.standings] == [
        (1, "perfect", 4),
        (2, "lambda", 4),
    ]


def test_swiss_gives_new_opponents_and_shares_out_the_byes(honest):
    result = noughts.tournament(
        "classic", [honest, "random", "hard", "mcts:simulations=9"], swiss=4
    )
    pairs = Counter(frozenset(game.players) for game in result.games)
    assert (len(pairs), set(pairs.values())) == (12, {2})
    assert sorted(standing.games for standing in result.standings) == [6] * 4 + [8] * 3


def test_a_busy_machine_does_not_turn_into_forfeits(tmp_path):
    work = "import time\ndef MyBot(state):\n    until = time.process_time() + 0.06\n"
    work += "    while time.process_time() < until: pass\n    return state.legal_moves[0]"
    folder = folder_of(tmp_path / "busy", {f"{n}.py": work for n in range(4)})
    result = noughts.tournament("classic", [folder], seconds=0.08, jobs=12)
    assert [game.reason for game in result.games] == [None] * 12


@pytest.mark.parametrize(
    "how", ["SIGTERM", "SIGINT", "SIGKILL"][: 1 if sys.platform == "win32" else 3][-2:]
)
def test_a_killed_tournament_resumes_with_no_game_lost_or_played_twice(cli, tmp_path, honest, how):
    arguments = ["tournament", "ultimate", "honest", "--games", "12", "--out", "out"]
    with subprocess.Popen([sys.executable, "-m", "noughts", *arguments], cwd=tmp_path) as run:
        log = tmp_path / "out" / "games.jsonl"
        while not log.exists() or log.read_bytes().count(b"\n") < 10:
            assert run.poll() is None
            time.sleep(0.01)
        run.send_signal(getattr(signal, how))
    before = log.read_bytes()
    assert before.count(b"\n") < 72
    log.write_bytes(before + b'{"format": 1, "varia')  # as if cut off in the middle of a line
    assert cli(*arguments).returncode == 0
    assert log.read_bytes().startswith(before)
    whole = noughts.tournament("ultimate", [honest], games=12, jobs=1).games
    assert sorted((g["players"], g["moves"]) for g in lines(log.parent)) == sorted(
        (game.players, game.moves) for game in whole
    )


def test_a_folder_with_a_different_tournament_is_refused(tmp_path, honest):
    noughts.tournament("classic", [honest], tmp_path / "out")
    before = (tmp_path / "out" / "games.jsonl").read_bytes()
    with pytest.raises(NoughtsError, match="differs in seed"):
        noughts.tournament("classic", [honest], tmp_path / "out", seed=1)
    (honest / "first.py").write_text(LAST)
    with pytest.raises(NoughtsError, match="differs in entries"):
        noughts.tournament("classic", [honest], tmp_path / "out")
    assert (tmp_path / "out" / "games.jsonl").read_bytes() == before


def test_pseudonyms_leave_no_name_in_the_folder(tmp_path):
    files = {
        "Quixote.py": FIRST,
        "Zebedee.py": "def b(s): raise OSError('Zebedee')",
        "Xanthe.py": "(",
    }
    out = tmp_path / "out"
    result = noughts.tournament(
        "classic", [folder_of(tmp_path / "in", files)], out, pseudonyms=True
    )
    published = " ".join(f"{path.name} {path.read_text('utf-8')}" for path in out.iterdir())
    assert not [name for name in files if name[:-3] in published]
    key = {row["name"]: row for row in csv.DictReader((tmp_path / "out-key.csv").open())}
    assert result.standings[0].name == key["Quixote"]["pseudonym"]
    assert "SyntaxError" in key["Xanthe"]["problem"]


def test_a_dask_cluster_plays_the_same_games_though_a_worker_is_killed(honest):
    distributed = pytest.importorskip("distributed")
    options = {"dashboard_address": None, "host": "127.0.0.1", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        victim = psutil.Process(cluster.workers[0].pid)
        result = noughts.tournament(
            *("ultimate", [honest]),
            games=6,
            scheduler=cluster.scheduler_address,
            on_progress=lambda done, _: done == 5 and victim.kill(),
        )
    assert not victim.is_running()
    assert result.games == noughts.tournament("ultimate", [honest], games=6).games


def test_bots_that_play_alike_score_alike(tmp_path):
    twins = {f"{name}.py": FIRST for name in ("ann", "max", "zoe")}
    result = noughts.tournament("classic", [folder_of(tmp_path, twins), "random"], games=6)
    assert len({row.points for row in result.standings if row.name != "random"}) == 1


TIMES = rb'"seconds": ?\[.*?\]'  # of a game's moves, which differ from run to run


@pytest.mark.parametrize("swiss", [None, 2])
def test_nothing_published_under_pseudonyms_depends_on_the_names(tmp_path, swiss):
    bots = [FIRST, LAST, DICE, f"{DICE}\n", "(", ")"]
    published, keys = [], []
    for names in ("abcdef", "zyxwvu"):
        files = {f"{name}.py": bot for name, bot in zip(names, bots, strict=True)}
        entries = [folder_of(tmp_path / names, files), "random"]
        shutil.rmtree(out := tmp_path / "out", ignore_errors=True)
        noughts.tournament("classic", entries, out, swiss=swiss, pseudonyms=True, jobs=1)
        texts = {path.name: re.sub(TIMES, b"", path.read_bytes()) for path in out.iterdir()}
        published.append({name: sorted(text.splitlines()) for name, text in texts.items()})
        with (tmp_path / "out-key.csv").open() as file:
            key = {row["name"]: row["pseudonym"] for row in csv.DictReader(file)}
        keys.append([key[name] for name in names])
    assert published[0] == published[1] and keys[0] == keys[1]


def test_a_lost_key_is_written_again_with_its_problems(tmp_path):
    entries = [folder_of(tmp_path / "in", {"a.py": FIRST, "b.py": "("}), "random"]
    noughts.tournament("classic", entries, tmp_path / "out", pseudonyms=True)
    written = (key := tmp_path / "out-key.csv").read_bytes()
    key.unlink()
    noughts.tournament("classic", entries, tmp_path / "out", pseudonyms=True)
    assert key.read_bytes() == written and b"SyntaxError" in written


def test_a_second_call_cannot_mix_its_games_into_a_running_tournament(tmp_path):
    def interfere(*_):
        with pytest.raises(NoughtsError, match="running now"):
            noughts.tournament("classic", ["random", "easy"], tmp_path)

    noughts.tournament("classic", ["random", "easy"], tmp_path, on_progress=interfere)
    assert len(lines(tmp_path)) == 2


def test_too_little_memory_is_nobodys_fault(tmp_path):
    with pytest.raises(NoughtsError, match="5 MB of memory cannot be started"):
        noughts.tournament("classic", ["random", "easy"], tmp_path, memory=5)
    assert not noughts.tournament("classic", ["random", "easy"], tmp_path, memory=512.0).left_out


@pytest.mark.parametrize("lost", ["worker", "scheduler"])
def test_a_cluster_that_is_lost_says_so_and_how_to_go_on(tmp_path, honest, monkeypatch, lost):
    monkeypatch.setattr("noughts.tournaments.cluster.REPLACEMENT", 1)
    port = free_port()
    dask, address = [sys.executable, "-m", "dask"], f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    processes = {
        "scheduler": subprocess.Popen([*dask, "scheduler", "--port", str(port), *local]),
        "worker": subprocess.Popen([*dask, "worker", address, "--no-nanny", *local]),
    }
    try:
        with pytest.raises(NoughtsError, match=rf"(?s){lost}.*run the same command"):
            noughts.tournament(
                *("ultimate", [honest], tmp_path / "out"),
                games=20,
                scheduler=address,
                on_progress=lambda done, _: done == 5 and processes[lost].kill(),
            )
    finally:
        for process in processes.values():
            process.kill()
    assert 5 <= len(lines(tmp_path / "out")) < 120


def test_entries_take_turns_and_an_interrupted_page_says_that_it_has_stopped(tmp_path):
    def interrupt(done, _):
        if done == 6:
            raise KeyboardInterrupt

    entries = [f"random:slip=0.{n}" for n in range(1, 7)]
    with pytest.raises(KeyboardInterrupt):
        noughts.tournament("classic", entries, out=tmp_path, jobs=1, on_progress=interrupt)
    assert len({name for game in lines(tmp_path) for name in game["players"]}) >= 5
    assert "stopped with 6 of 30" in (tmp_path / "index.html").read_text("utf-8")
