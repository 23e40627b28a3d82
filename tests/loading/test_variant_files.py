"""A variant in a file, with helpers and data, in other processes."""

import json
import shutil
import subprocess
import sys

import pytest

import noughts
from classroom import FIRST, PERFECT, folder_of
from hosting import Server, in_a_loop
from noughts.core.errors import SetupError
from noughts.loading.variants import set_up
from noughts.runners.bundle import pickled

PILE = """
from dataclasses import dataclass
import noughts
import takes

@dataclass(frozen=True)
class Pile(noughts.State):
    stones: int
    player: int = 1

    @property
    def legal_moves(self):
        return [n for n in takes.ALLOWED if n <= self.stones]

    @property
    def winner(self):
        return None if self.stones else self.opponent

    def play(self, move):
        import arithmetic
        return Pile(arithmetic.less(self.stones, move), self.opponent)

@noughts.variant
def pile():
    return Pile(int(open("stones.txt").read()))
"""
GAME = {
    "pile.py": PILE,
    "takes.py": "ALLOWED = [int(n) for n in open('takes.txt').read()]",
    "arithmetic.py": "def less(a, b): return a - b",
    "takes.txt": "12",
    "stones.txt": "7",
}
RUBRIC = """
variant = "pile.py"
legal = {points = 1}
perfect = {points = 1}
nodes = {points = 1, most = 1000}
match = {points = 1, opponent = "random", games = 2, score = 0}
part.a = {function = "h", expect = "evaluation", points = 1}
part.b = {function = "MyBot", expect = "match", games = 2, score = 0, points = 1}
part.c = {function = "MyBot", test = "checks.py::t", points = 1}
part.d = {function = "borrowed", test = "checks.py::t", points = 1}
"""
WORK = f"""
import noughts, takes
assert takes.MINE
assert noughts.position("pile.py").stones == 7
def h(state, player): return (state.stones % 3 == 0) == (state.player != player)
def borrowed(state):
    import solution
    return 1
{PERFECT.replace("def MyBot", "@noughts.bot" + chr(10) + "def MyBot")}
"""


@pytest.mark.slow
def test_every_kind_of_part_is_graded_and_the_solution_stays_out_of_reach(tmp_path, cli):
    test = "from pile import Pile\ndef t(f): assert f(Pile(4)) == 1"
    teachers = GAME | {"rubric.toml": RUBRIC, "checks.py": test, "solution.py": ""}
    folder = folder_of(tmp_path / "hw", teachers)
    folder_of(tmp_path / "class", {"ann/hw.py": WORK, "ann/takes.py": "MINE = True"})
    done = cli("grade", "class", "--rubric", "hw/rubric.toml", "--out", "grades", "--json")
    assert done.returncode == 0, done.stderr
    (row,) = json.loads(done.stdout)
    columns = "legal", "perfect", "nodes", "match", "a", "b", "c", "d"
    assert [row[name] for name in columns] == [1, 1, 1, 1, 1, 1, 1, 0], row
    assert {path.name for path in folder.glob("*.*")} == teachers.keys()


@in_a_loop
async def test_the_server_offers_a_variant_in_a_file(tmp_path):
    with Server(options=[folder_of(tmp_path, GAME) / "pile.py"]) as server:
        room = await server.room("pile")
        first, second = [await server.visit(room, cookie) for cookie in "ab"]
        await first.until(lambda scene: scene["version"] == second.scene["version"])
        first.send("move", move="2")
        assert (await second.sees("2"))["game"]["variant"] == "pile"


def test_a_tournament_plays_a_variant_in_a_file(tmp_path):
    variant = folder_of(tmp_path / "hw", GAME) / "pile.py"
    bots = folder_of(tmp_path / "bots", {"ann.py": PERFECT, "bo.py": FIRST})
    result = noughts.tournament(variant, [bots], games=2)
    assert [bool(game.reason) for game in result.games] == [False, False]


def test_the_file_runs_once_until_it_or_its_helpers_data_is_edited(tmp_path):
    variant = folder_of(tmp_path, GAME) / "pile.py"
    assert set_up(variant).opening == set_up(variant).opening
    folder_of(tmp_path, {"takes.txt": "13"})
    assert set_up(variant).opening.legal_moves == [1, 3]


def test_a_state_can_be_played_on_a_machine_without_the_files(tmp_path):
    sent = pickled(set_up(folder_of(tmp_path / "hw", GAME) / "pile.py").opening, "It")
    shutil.rmtree(tmp_path / "hw")
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).play(2).stones)"
    assert subprocess.check_output([sys.executable, "-c", code], input=sent).strip() == b"5"


def test_data_that_a_bots_process_cannot_find_is_not_blamed_on_the_bot(tmp_path, monkeypatch):
    late = PILE.replace("takes.ALLOWED", "map(int, open('takes.txt').read())")
    monkeypatch.chdir(folder_of(tmp_path, GAME | {"pile.py": late, "ann.py": FIRST}))
    with pytest.raises(SetupError, match="at the top of the file"):
        noughts.check("ann.py", variant="pile.py", expect="legal")
