import gzip
import random
import re
import subprocess
import sys
from dataclasses import dataclass, replace

import pytest

import noughts
from games import Nim
from noughts import NoughtsError, TooLarge, Turn, analyse, prove
from noughts.arena.coach import advise
from noughts_bots import stored
from noughts_bots.proving import strategy, verifier
from noughts_bots.proving.strategy import Entry, Strategy

CUBE = stored.SHIPPED / "3d.strategy"
WON = "classic:rows=3,columns=4"


@pytest.mark.parametrize(
    ("variant", "value"),
    [("classic", 0), ("misere", 0), ("wild", 1), ("wild-misere", 0), ("3d:size=3", 1), (WON, 1)],
)
def test_the_known_results_are_proven_and_their_files_pass(variant, value, tmp_path):
    assert prove(variant, out=tmp_path / "proof").value == value
    assert prove(variant, verify=tmp_path / "proof").value == value


@pytest.mark.parametrize("variant", [WON, "misere:rows=2,columns=4", "wild:rows=2,columns=4"])
def test_it_agrees_with_the_solver_from_any_position(variant):
    rng = random.Random(0)
    for _ in range(12):
        state = noughts.position(variant)
        for _ in range(rng.randint(1, 2) + 2 * (variant == WON)):
            state = state.play(rng.choice(state.legal_moves))
        assert prove(state).value == noughts.solve(state).value


def test_a_game_without_kernels_is_proven_too():
    assert [prove(Nim(stones)).value for stones in (7, 8)] == [1, -1]


def test_the_cube_has_192_symmetries_and_two_openings():
    symmetries = noughts.position("3d").kernels().symmetries
    assert len({*symmetries}) == 192
    assert len({min(symmetry[cell] for symmetry in symmetries) for cell in range(64)}) == 2


def claim_for(variant, folder):
    prove(variant, out=folder / "proof")
    return strategy.read(folder / "proof")


def with_answers(claim, number, answers):
    entries = list(claim.entries)
    entries[number] = Entry.of(entries[number].player, entries[number].moves, answers)
    return replace(claim, entries=entries)


@pytest.mark.parametrize("variant", [WON, "wild"])
def test_a_reply_left_out_or_a_move_changed_for_a_worse_is_rejected(variant, tmp_path):
    claim, opening, tried = claim_for(variant, tmp_path), noughts.position(variant), 0
    for number, entry in enumerate(claim.entries):
        answers = list(entry.answers())
        for n, (reply, answer) in enumerate(answers):
            others = answers[:n] + answers[n + 1 :]
            assert not verifier.check(opening, variant, with_answers(claim, number, others))
            state = noughts.position(variant, moves=entry.moves + reply)
            for move in {*state.legal_moves} - {*noughts.solve(state).best}:
                changed = with_answers(claim, number, [*others, (reply, [move, *answer[1:]])])
                assert not verifier.check(opening, variant, changed)
                tried += 1
    assert tried > 30


@pytest.mark.parametrize(
    ("variant", "moves", "answer", "words"),
    [
        ("classic", "", "a1 b1 a2 b2 a3", "need not play b1"),  # nothing is threatened
        ("classic", "a1 a2 c3 b2", "b1 c1 a3", "need not play c1"),  # O would sooner win
        ("classic", "a1 a2 b1 b2", "c3", "does not go on"),
        ("classic", "a1 a2 b1 b2", "c1 c2", "'c2' is not a legal move"),
        ("misere", "a1 c3", "b1 c1 a2", "need not play c1"),  # no block is forced here
    ],
)
def test_a_line_that_only_looks_forced_is_rejected(variant, moves, answer, words):
    claim = Strategy(variant, 1, [], [Entry.of(1, [], [([], answer.split())])])
    assert words in verifier.check(noughts.position(variant, moves=moves), variant, claim).flaw


def test_a_false_symmetry_or_a_false_winner_is_rejected(tmp_path):
    claim, opening = claim_for("classic", tmp_path), noughts.position()
    swapped = ["b1", "a1", *claim.symmetries[0][2:]]
    assert "symmetry 1" in verifier.check(opening, "", replace(claim, symmetries=[swapped])).flaw
    assert "only drawn" in verifier.check(opening, "", replace(claim, winner=1)).flaw
    half = [entry for entry in claim.entries if entry.player == 1]
    assert "player 2's" in verifier.check(opening, "", replace(claim, entries=half)).flaw


@dataclass(frozen=True)
class Endless(noughts.State):
    player: int = 1
    legal_moves, winner = ("pass: @ 100%",), None

    def play(self, move):
        return Endless(self.opponent)


def test_going_round_for_ever_is_no_win():
    move = list(Endless.legal_moves)
    entries = [Entry.of(1, [], [([], move)]), Entry.of(1, move, [(move, move)])]
    assert "for ever" in verifier.check(Endless(), "", Strategy("", 1, [], entries)).flaw


@pytest.mark.slow
def test_the_command_exits_1_for_a_flaw_and_2_for_a_damaged_file(cli, tmp_path):
    assert "first player wins" in cli("prove", WON, "--out", "proof").stdout
    text = gzip.decompress((tmp_path / "proof").read_bytes())
    (tmp_path / "short").write_bytes(gzip.compress(re.sub(rb"\n[^\n]*\n$", b"\n", text)))
    (tmp_path / "torn").write_bytes((tmp_path / "proof").read_bytes()[:-20])
    whole, short, torn = (cli("prove", WON, "--verify", f) for f in ("proof", "short", "torn"))
    assert [run.returncode for run in (whole, short, torn)] == [0, 1, 2]
    assert "has no answer" in short.stdout and "damaged" in torn.stderr
    assert f"written for {WON}" in prove("misere", verify=tmp_path / "proof").flaw


def test_from_a_position_the_winner_is_named_whoever_is_to_move():
    proof = prove(noughts.position("classic", moves="b2 b1 a1"))
    assert proof.value == -1
    assert str(proof).startswith("classic, from a given position: the first player wins.")


def test_out_replaces_a_strategy_and_no_other_file(tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    with pytest.raises(NoughtsError, match="left as it is"):
        prove("wild", out=notes)
    assert notes.read_text() == "mine"
    for variant in ("wild", "misere"):
        prove(variant, out=tmp_path / "proof")
    assert prove("misere", verify=tmp_path / "proof")


def test_the_verifier_loads_nothing_of_the_prover(tmp_path):
    prove(WON, out=tmp_path / "proof")
    code = (
        f"import noughts, sys; assert noughts.prove({WON!r}, verify='proof'); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert "verifier" in modules and not re.search("numba|prover|searcher|compiled", modules)


def test_a_game_too_large_stops_at_the_limit_and_writes_nothing(tmp_path):
    with pytest.raises(TooLarge, match=r"its limit, 0\.01 minutes"):
        prove("ultimate", out=tmp_path / "proof", minutes=0.01)
    with pytest.raises(NoughtsError, match="chance or a score"):
        prove("slippery")
    assert not (tmp_path / "proof").exists()


@pytest.mark.slow
def test_the_shipped_strategy_wins_the_cube_against_every_defence():
    assert prove("3d", verify=CUBE).value == 1


@pytest.mark.slow
def test_a_branch_of_the_cube_is_proven_from_nothing():
    assert prove(noughts.position("3d", moves="1a1 1b1 4d4 1c1")).value == 1


@pytest.mark.parametrize("defender", ["random", "line-count", "engine:simulations=300"])
@pytest.mark.parametrize("variant", ["3d", "3d:first=O"])
def test_opening_on_the_cube_the_engine_wins_and_every_move_is_proven(variant, defender):
    for seed in range(4):
        bots = {1: noughts.make_bot("engine:simulations=1"), 2: noughts.make_bot(defender)}
        state, rng = noughts.position(variant), random.Random(seed)
        while not state.is_over:
            move = bots[state.player](state, turn := Turn(rng))
            if state.player == 1:
                for found in turn.reported, vars(analyse(state, "engine:simulations=50000")):
                    assert (found["value"], found["proven"]) == (1, True)
            state = state.play(move)
        assert state.winner == 1


def test_the_engine_opens_in_any_of_the_sixteen_cells_on_seven_lines():
    cube = noughts.position("3d")
    richest = {cell for cell in cube.cells if sum(cell in line for line in cube.lines) == 7}
    assert {analyse(cube, "engine", seed=seed).move for seed in range(90)} == richest
    assert {move for move, worth in advise(cube).items() if str(worth) == "win"} == richest


def test_the_coach_knows_the_first_move_of_the_longest_line_to_be_a_win():
    lines = ((e.moves + r, a) for e in strategy.read(CUBE).entries for r, a in e.answers())
    moves, _ = max(lines, key=lambda line: len(line[1]))
    assert "win" in map(str, advise(noughts.position("3d", moves=moves)).values())
