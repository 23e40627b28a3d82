"""The same odd bots through every caller. Each caller returns what it says against the bot."""

import csv
import os
import random
import re
from pathlib import Path

import numpy
import pytest

import noughts
import odd_bots
import outside_programs
from hosting import Server, in_a_loop

SMALL = "classic:rows=2,columns=3,line=3"
CLOCK = 0.2
SOUND = ["QuickPrepare", "Remembers", "KnowsItsSide", "SlowTable"]
FAULTY = {
    "too_large": "raised TooLarge: It is too large. (in too_large, line",
    "misuses_us": "raised NotRegistered: There is no bot called 'nobody'.",
    "raises": "raised KeyError: 'key' (in raises, line",
    "exits": "called exit(), where it should return a move. (in exits, line",
    "returns_nothing": "returned None. Does every path through it return a move?",
}
VERDICTS = dict.fromkeys(SOUND, "") | FAULTY


def spec(name):
    return str(name) if isinstance(name, Path) else f"{odd_bots.__file__}::{name}"


def reasons(games):
    return "".join(game.reason or "" for game in games)


def by_match(name, cli, folder):
    return reasons(noughts.match(SMALL, spec(name), "random", games=2, seconds=CLOCK).games)


def by_analyse(name, cli, folder):
    return cli("analyse", SMALL, "--moves", "a1", "--bot", spec(name)).stderr


def by_trace(name, cli, folder):
    return noughts.trace(noughts.position(SMALL, moves="a1"), spec(name)).error or ""


def by_check(name, cli, folder):
    report = noughts.check(spec(name), SMALL, "legal", CLOCK)
    return "".join(finding.message for finding in report.findings)


def by_board(name, cli, folder):
    return played_out(noughts.play(SMALL, spec(name), inline=True)).scene["error"]


def by_terminal(name, cli, folder):
    return cli("play", SMALL, spec(name), typed="a1\nb1\nc1\na2\nb2\nc2\n").stderr


def by_tournament(name, cli, folder):
    return reasons(noughts.tournament(SMALL, [spec(name), "random"], seconds=CLOCK).games)


def by_grade(name, cli, folder):
    (home := folder / "class" / "ada").mkdir(parents=True)
    if isinstance(name, Path):
        name.rename(home / name.name)
    else:
        source = Path(odd_bots.__file__).read_text("utf-8")
        marked = re.sub(rf"(def|class) {name}\b", r"@noughts.bot\n\g<0>", source)
        (home / "bot.py").write_text(marked)
    (folder / "rubric.toml").write_text(
        f'variant = "{SMALL}"\nseconds = {CLOCK}\n[legal]\npoints = 1\n'
        '[match]\npoints = 1\ngames = 2\nopponent = "random"\nscore = 0.01'
    )
    assert cli("grade", "class", "--out", "out", "--rubric", "rubric.toml").returncode == 0
    (row,) = csv.DictReader((folder / "out" / "grades.csv").read_text("utf-8").splitlines())
    assert (row["legal"] == "1") == (not row["note"])
    return row["note"]


def played_out(board):
    while not (board.state.is_over or board.scene["error"]):
        move = board.state.legal_moves[-1]
        message = {"action": "move", "move": move, "version": board.scene["version"]}
        board._handle_custom_msg(message, [])
    return board


TIMED = [by_match, by_check, by_tournament, by_grade]
CALLERS = [*TIMED, by_analyse, by_trace, by_board, by_terminal]


def agrees(said, verdict):
    return verdict in said if verdict else not said


@pytest.mark.slow
@pytest.mark.parametrize("caller", CALLERS)
@pytest.mark.parametrize("name", VERDICTS)
def test_a_bot_gets_the_same_verdict_from_every_caller(name, caller, cli, tmp_path):
    said = caller(name, cli, tmp_path)
    assert agrees(said, VERDICTS[name]), said


@pytest.mark.slow
@pytest.mark.parametrize("caller", TIMED)
def test_every_caller_with_a_clock_stops_a_bot_that_hangs(caller, cli, tmp_path):
    assert f"had no move ready after {CLOCK} s." in caller("hangs", cli, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("caller", [one for one in CALLERS if one is not by_trace])
@pytest.mark.parametrize(("name", "verdict"), [("sound.c", ""), ("exits.c", "(exit code 3)")])
def test_an_outside_program_gets_the_same_verdict(name, verdict, caller, cli, tmp_path, cache):
    source = outside_programs.answering("exit(3)" if verdict else outside_programs.ANSWER)
    (path := tmp_path / name).write_text(source)
    said = caller(path, cli, tmp_path)
    assert agrees(said, verdict), said


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server on which the odd bots are installed."""
    (package := tmp_path / "odd-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: odd\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[noughts]\nodd = odd_bots\n")
    folders = [tmp_path, Path(odd_bots.__file__).parent]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, folders)))
    with Server() as server:
        yield server


async def against(visitor, name):
    before = visitor.scene["version"]
    visitor.send("new", choices={"variant": "classic", "b": f"odd-{name}"})
    return await visitor.until(lambda scene: scene["version"] != before)


async def take_a_turn(visitor):
    played = visitor.scene["game"]["moves"]
    visitor.send("move", move=noughts.position(moves=played).legal_moves[-1])
    return await visitor.until(
        lambda scene: scene["error"] or scene["over"] or scene["game"]["moves"][len(played) + 1 :]
    )


@in_a_loop
async def test_the_server_gives_the_same_verdicts(server):
    visitor = await server.visit("", "a")
    for name, verdict in VERDICTS.items():
        scene = await against(visitor, name)
        while not (scene["over"] or scene["error"]):
            scene = await take_a_turn(visitor)
        assert agrees(scene["error"], verdict), scene["error"]


@pytest.mark.slow
@in_a_loop
async def test_each_bot_keeps_its_memory_when_the_server_has_more_games_than_processes(server):
    visitors = [await server.visit("", f"v{number}") for number in range(5 + 2 * os.cpu_count())]
    for visitor in visitors:
        await against(visitor, "Remembers")
    for _ in range(2):
        for visitor in visitors:
            await take_a_turn(visitor)
    # Its second move is the second free cell; a bot made anew would take the first, b1.
    assert {" ".join(one.scene["game"]["moves"]) for one in visitors} == {"c3 a1 b3 c1"}


SEEDED = {
    "match": lambda bot, seed: noughts.match("3d", bot, "random", games=2, seed=seed).games,
    "analyse": lambda bot, seed: noughts.analyse("classic:size=19", bot, seed=seed).move,
    "trace": lambda bot, seed: noughts.trace("classic:size=19", bot, seed=seed).move,
    "check": lambda bot, seed: str(
        noughts.check(bot, "classic:size=2,line=2,columns=3", seed=seed)
    ),
    "board": lambda bot, seed: played_out(noughts.play("3d", bot, seed=seed, inline=True)).game,
    "tournament": lambda bot, seed: noughts.tournament("3d", [bot, "random"], seed=seed).games,
}


@pytest.mark.slow
@pytest.mark.parametrize("caller", SEEDED)
@pytest.mark.parametrize("name", ["global_random", "numpy_random"])
def test_a_seed_repeats_a_bot_that_uses_a_global_generator(name, caller):
    first, again, other = (SEEDED[caller](spec(name), seed) for seed in (1, 1, 2))
    assert first == again != other


def test_the_callers_own_generators_are_left_as_they_were():
    def draws(between):
        random.seed(5)
        numpy.random.seed(5)
        between()
        return random.random(), numpy.random.random()

    bots = odd_bots.global_random, odd_bots.numpy_random
    assert draws(lambda: noughts.match("classic", *bots, games=2)) == draws(lambda: None)


@pytest.mark.parametrize("ask", [noughts.analyse, noughts.trace, lambda v, b: noughts.check(b, v)])
def test_a_bad_option_is_the_callers_mistake_and_not_the_bots(ask):
    with pytest.raises(noughts.NoughtsError, match=r"^depth must be 1 or more"):
        ask(SMALL, "minimax:depth=0")
