"""Bots in other languages, built by real compilers."""

import csv
import json
import os
import subprocess
import sys
import time
import zipfile

import psutil
import pytest

import noughts
from classroom import FIRST, folder_of
from outside_programs import ANSWER, CODINGAME, GOMOCUP, answering, folder_for, starter

pytestmark = [
    pytest.mark.slow,
    pytest.mark.usefixtures("cache"),
    pytest.mark.skipif(os.name == "nt", reason="it uses unistd.h"),
]
SMALL = "classic:rows=2,columns=3,line=3"


@pytest.fixture
def bot(tmp_path):
    def write(source, name="bot.c"):
        (tmp_path / name).write_text(source)
        return tmp_path / name

    return write


def running(cache):
    found = psutil.process_iter(["exe"])
    return [one for one in found if (one.info["exe"] or "").startswith(str(cache))]


def all_end(cache):
    """Whether no program is left. A busy machine takes a moment to remove a killed process."""
    deadline = time.monotonic() + 10
    while running(cache) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not running(cache)


@pytest.mark.parametrize("language", ["c", "cpp", "java"])
def test_each_starter_plays_and_leaves_its_folder_clean(language, cli, tmp_path):
    assert cli("new", "bot", "mine", "--language", language).returncode == 0
    played = cli(
        "match", "ultimate", f"mine.{language}", "random", "--games", 2, "--jobs", 1, "--json"
    )
    assert [game["ending"] for game in json.loads(played.stdout)["games"]] == ["rules"] * 2
    assert [path.name for path in tmp_path.iterdir()] == [f"mine.{language}"]


def test_a_program_is_told_the_game_and_its_reports_are_kept(bot, capsys):
    echo = starter().replace(
        "        char *word", '        printf("> %s", line);\n        char *word'
    )
    path = bot(echo.replace(ANSWER, 'puts("info value 0.25 nodes 7\\nbestmove C1")'))
    found = noughts.analyse(noughts.position("misere", moves="b2 a1"), path)
    said = [line[2:] for line in capsys.readouterr().out.splitlines() if "seed" not in line]
    assert said == [
        *("game misere", "player 1", "isready", "moves b2 a1", "board O../.X./..."),
        *("legal b1 c1 a2 c2 a3 b3 c3", "go 1000 -1"),
    ]
    assert (found.move, found.value, found.nodes) == ("c1", 0.25, 7)


@pytest.mark.parametrize("jobs", [None, 1])
@pytest.mark.parametrize(
    ("statement", "ending", "cause"),
    [
        ("for (;;)", "time", "It printed nothing. Does it flush"),
        (f"{ANSWER}; continue", "time", "Does it flush its output"),
        ('printf("bestmove a1")', "time", "end with a new line"),
        ('puts("a1")', "time", "but no answer"),
        ('puts("bestmove z9")', "illegal", "received: bestmove z9"),
        ("abort()", "error", "Aborted"),
        ('for (;;) printf("%0900d", 0)', "error", "printed over 10 MB"),
    ],
)
def test_a_fault_forfeits_and_says_why(statement, ending, cause, jobs, bot, cache):
    path = bot(answering(statement))
    seconds = 0.3 if ending == "time" else 20
    (game,) = noughts.match(SMALL, path, "random", 1, seconds=seconds, jobs=jobs).games
    assert (game.winner, game.ending) == (2, ending)
    assert cause in game.reason and "sent:     go " in game.reason and all_end(cache)


def test_no_process_outlives_its_game_or_a_killed_run(bot, cache):
    path = bot(answering(f"if (!fork()) for (;;) pause(); {ANSWER}"))
    assert noughts.match(SMALL, path, "random", 2).games[1].ending == "rules" and all_end(cache)
    path = bot(answering("fork(); for (;;) pause()"))
    for extra in [], ["--jobs", "1"]:
        command = [sys.executable, "-m", "noughts", "match", SMALL, path, "random", *extra]
        with subprocess.Popen(command) as run:
            while len(running(cache)) < 2:
                assert run.poll() is None
                time.sleep(0.05)
            run.kill()
        assert all_end(cache)


def test_the_memory_of_its_children_counts(bot):
    grow = "fork(); fork(); char *volatile p = malloc(1 << 27); memset(p, 1, 1 << 27); sleep(9)"
    report = noughts.check(bot(answering(grow)), SMALL, "legal", seconds=8, memory=300)
    assert "out of memory" in report.message


def test_quick_moves_count_against_the_games_clock(bot):
    busy = f"for (clock_t t = clock(); clock() < t + CLOCKS_PER_SEC / 80;); {ANSWER}"
    path = bot("#include <time.h>\n" + answering(busy))
    assert (
        noughts.match("ultimate", path, "random", 1, clock="0.1", jobs=1).games[0].ending == "time"
    )


def test_it_is_built_again_only_when_a_file_that_it_uses_changes(bot, cache):
    bot("int pick(void);", "pick.h")
    helper = bot("int pick(void) { return 0; }", "pick.c")
    path = bot('#include "pick.h"\n' + starter().replace("rand() % count", "pick()"))
    builds = set(cache.glob("**/done"))
    assert [noughts.analyse(SMALL, path).move for _ in range(2)] == ["a1", "a1"]
    helper.write_text("int pick(void) { return 1; }")
    assert noughts.analyse(SMALL, path).move == "b1"
    assert len(set(cache.glob("**/done")) - builds) == 2


def test_a_check_shows_the_simplest_wrong_position_or_says_that_it_needs_python(bot):
    path = bot(starter().replace("rand() % count", "0"))
    assert "gives up the result" in noughts.check(path, SMALL).message
    assert "needs Python" in noughts.check(path, SMALL, "alpha-beta").held
    with pytest.raises(noughts.NoughtsError, match="only in Python"):
        noughts.trace(SMALL, path)


def test_codingame(tmp_path, cache):
    folder = folder_for(CODINGAME, "codingame", tmp_path)
    result = noughts.match("ultimate:tiebreak=boards", folder, "random", 2, 0.1, openings=True)
    assert [game.ending for game in result.games] == ["rules"] * 2 and all_end(cache)
    assert result.games[0].moves[0] == "i9" and "no random openings" in str(result)
    assert "cannot set a position" in noughts.check(folder, "ultimate", "legal").held
    assert "no random openings" in str(noughts.tournament("ultimate", [folder, "random"]))


def test_gomocup(tmp_path):
    folder = folder_for(GOMOCUP, "gomocup", tmp_path)
    for openings in (False, True):
        assert noughts.match("classic:size=20", folder, "random", 2, openings=openings).wins == 2
    state = noughts.position("classic:size=15", moves="c9 a1 d9 a3")
    assert noughts.analyse(state, folder).move == "e9"


def test_a_class_may_mix_languages(cli, tmp_path):
    shell = "#!/bin/sh\nwhile read word first rest; do case $word in isready) echo readyok;; "
    shell += 'legal) move=$first;; go) echo "bestmove $move";; esac; done'
    work = {
        "ada.py": FIRST,
        "bo.java": starter("java").replace("class Bot", "public class Player"),
        "cy/bot.c": starter(),
        "cy/test_bot.c": "int main(void) { return 0; }",
        "cy/test_run.py": "def run(command):\n    return command",
        "di.c": "int main(void) { return oops; }",
        "ed/bot.toml": 'run = "no-such-command; touch pwned"',
    }
    folder = folder_of(tmp_path / "class", work)
    with zipfile.ZipFile(folder / "flo.zip", "w") as archive:
        archive.writestr("bot.toml", 'run = "./play"')
        archive.writestr("play", shell)
    rubric = f'variant = "{SMALL}"\n[legal]\npoints = 1\n'
    (tmp_path / "rubric.toml").write_text(rubric)
    command = "grade", "class", "--rubric", "rubric.toml", "--out", "out"
    stopped = cli(*command, PATH=str(tmp_path))
    assert stopped.returncode == 2 and "this machine has no" in stopped.stderr
    assert cli(*command).returncode == 0
    rows = csv.DictReader((tmp_path / "out/grades.csv").read_text("utf-8-sig").splitlines())
    totals = {row["name"]: row["total"] for row in rows}
    assert totals == {"ada": "1", "bo": "1", "cy": "1", "di": "0", "ed": "", "flo": "1"}
    assert "oops" in next((tmp_path / "out").glob("**/di*/feedback.html")).read_text("utf-8")
    assert noughts.tournament(SMALL, folder).left_out.keys() == {"di", "ed"}


def test_a_loaded_game_never_starts_a_program(bot):
    path = bot(starter(), "mine.c")
    game = noughts.play(SMALL, path, bot_opens=True, inline=True).game
    for name in "mine", str(path):
        game.bots = [name, None]
        assert noughts.play(game, inline=True).game.bots == ["medium", None]


def test_a_cluster_plays_the_same_match_as_one_machine(bot):
    distributed = pytest.importorskip("distributed")
    options = {"dashboard_address": None, "host": "127.0.0.1", "threads_per_worker": 1}
    pairing = "classic", bot(starter()), "random", 6
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        result = noughts.match(*pairing, scheduler=cluster.scheduler_address)
    assert {game.ending for game in result.games} == {"rules"}
    assert result.games == noughts.match(*pairing).games
