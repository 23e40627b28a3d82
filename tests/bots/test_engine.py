import random
import subprocess
import sys

import pytest

import noughts
from games import SMALL, Nim, keeps_the_result, reference, unfinished, value
from noughts import Turn, analyse, make_bot

PATIENT = "engine:simulations=2000000"


@pytest.mark.slow
def test_the_engine_proves_the_known_endgames_of_ultimate():
    for known in reference("ultimate-endgames"):
        found = analyse(
            noughts.position("ultimate", moves=known["moves"]),
            PATIENT,
            seconds=10 if known["value"] else 2,
        )
        assert (found.move in known["best"], found.value, found.proven) == (
            True,
            known["value"],
            True,
        )


def test_the_engine_wins_the_known_forced_wins_of_3d_in_no_more_moves():
    for known in reference("3d-forced-wins"):
        state = noughts.position("3d", moves=known["moves"])
        found, me = analyse(state, PATIENT), state.player
        assert found.proven and len(found.line) <= 2 * known["wins_in"] - 1
        for move in found.line:
            if state.player != me:  # every other defence loses at once
                others = [state.play(other) for other in state.legal_moves if other != move]
                assert all(any(s.play(m).winner == me for m in s.legal_moves) for s in others)
            state = state.play(move)
        assert state.winner == me


@pytest.mark.slow
@pytest.mark.parametrize("variant", SMALL)
def test_on_3x3_it_is_perfect_and_leaves_the_most_ways_to_go_wrong(variant):
    def slips(state):
        return sum(not keeps_the_result(state, move) for move in state.legal_moves)

    engine = make_bot("expert")
    for state in random.Random(0).sample(unfinished(variant), 500):
        move = engine(state, Turn())
        equal = [state.play(other) for other in state.legal_moves if keeps_the_result(state, other)]
        assert keeps_the_result(state, move) and slips(state.play(move)) == max(map(slips, equal))


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant", ["classic:rows=3,columns=4", "misere:rows=2,columns=5", "wild:rows=2,columns=5"]
)
@pytest.mark.parametrize("ideas", ["", ",endgames=false", ",threads=2,threats=false"])
def test_whatever_it_calls_proven_is_so(variant, ideas):
    states, proofs = unfinished(variant), 0
    for state in random.Random(0).sample(states[len(states) // 20 :], 60):
        found = analyse(state, f"engine:simulations=300{ideas}")
        proofs += found.proven
        assert not found.proven or (
            found.value == value(state, state.player) and keeps_the_result(state, found.move)
        )
    assert proofs > 30


def test_fast_mcts_estimates_as_mcts_does_and_repeats_itself():
    state = noughts.position(moves="a1 b2 c3")
    means = [
        sum(analyse(state, f"{bot}:simulations=200", seed=n).value for n in range(150)) / 150
        for bot in ("mcts", "fast-mcts")
    ]
    assert means[0] == pytest.approx(means[1], abs=0.02)
    one, again = (analyse("ultimate", "fast-mcts:simulations=5001,threads=2") for _ in range(2))
    assert (one.nodes, one.line, one.value) == (5001, again.line, again.value)


def test_a_search_goes_on_when_its_memory_is_full():
    assert analyse("3d", "fast-mcts:simulations=300000,memory=32").nodes == 300_000


def test_without_kernels_a_compiled_search_falls_back_and_says_so():
    with pytest.warns(UserWarning, match="Nim has no kernels"):
        assert analyse(Nim(6), "fast-mcts").move == 2


@pytest.mark.filterwarnings("error")
def test_the_engine_solves_a_small_game_that_has_no_kernels():
    found = analyse(Nim(6), "engine")
    assert (found.move, found.proven) == (2, True)


@pytest.mark.slow
def test_compiling_is_announced_once_and_is_charged_to_no_clock(cli, tmp_path):
    call = "match", "ultimate", "engine", "random", "--games", 1, "--seconds", 0.05
    cold, warm = (cli(*call, NUMBA_CACHE_DIR=str(tmp_path / "cache")) for _ in range(2))
    assert (cold.stderr.count("Compiling"), warm.stderr.count("Compiling")) == (1, 0)
    assert "1 win" in cold.stdout


def test_kernels_compile_where_nothing_can_be_cached():
    code = "from noughts.kernels import kernel\n"
    code += "print(kernel(lambda rules, position, move: move + 1).ctypes(None, None, 4))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "5"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_a_search_can_be_interrupted():
    code = """if True:
        import noughts, os, signal, threading
        noughts.make_bot("engine").prepare(noughts.position("ultimate"))
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        noughts.analyse("ultimate", "engine:threads=2", seconds=1000)
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=90)
    assert "KeyboardInterrupt" in done.stderr


@pytest.mark.filterwarnings("error")
def test_a_game_with_its_own_utility_keeps_its_kernels_but_only_a_declaration_gives_proofs():
    board = noughts.position("classic:size=4,line=3", moves="b2 a1 c2 d4")

    class OwnUtility(type(board)):
        def utility(self, player):
            return super().utility(player)

    state = OwnUtility.holding(board._tables.rules).from_board(board.origin[1])
    for declared, proven in (None, False), (False, True):
        OwnUtility.has_score = declared
        found = noughts.analyse(state, "engine:simulations=100")
        assert (state.play(found.move).winner, found.proven) == (1, proven)


WATCHES_FOR_COMPILING = """
import noughts
from numba.core import event
from noughts_bots.engine import Engine

class Watched(Engine):
    def __call__(self, state, turn):
        with event.install_recorder("numba:compiler_lock") as compiling:
            move = super().__call__(state, turn)
        assert not compiling.buffer
        return move

for variant in ("ultimate", "3d", "heap.py"):
    games = noughts.match(variant, Watched, Watched, 1, seconds=0.03).games
    assert games[0].ending != "error", games[0].reason
"""
NESTED_KERNELS = """
from dataclasses import dataclass
import noughts

@dataclass(frozen=True)
class Heap(noughts.State):
    left: int = 40
    player: int = 1
    legal_moves = property(lambda self: [1, 2][: self.left])
    winner = property(lambda self: None if self.left else self.opponent)

    def play(self, move):
        return Heap(self.left - move, self.opponent)

    def kernels(self):
        from noughts.kernels import Kernels, kernel
        most = 2

        @kernel
        def legal(rules, position, out):
            out[0], out[1] = 0, 1
            return min(most, position[2])

        @kernel
        def play(rules, position, move):
            position[2] -= move + 1
            position[1] = 0 if position[2] else position[0]
            position[0] = 3 - position[0]
            return 0

        return Kernels([self.player, 0, self.left], [1, 2], legal, play)

heap = noughts.variant(Heap)
"""


@pytest.mark.slow
def test_nothing_is_compiled_or_loaded_on_the_clock(tmp_path):
    (tmp_path / "heap.py").write_text(NESTED_KERNELS)
    subprocess.run([sys.executable, "-c", WATCHES_FOR_COMPILING], cwd=tmp_path, check=True)


def test_many_engines_share_two_blocks_and_a_bot_whose_tree_was_overwritten_plays_on():
    from noughts_bots.compiled import memory

    bots = [make_bot("engine:simulations=300,memory=32") for _ in range(5)]
    states = [noughts.position("ultimate")] * 5
    for _ in range(6):
        states = [state.play(bot(state)) for bot, state in zip(bots, states, strict=True)]
    assert len(memory._idle) == 2
    assert all(sum(map(bool, state.cells.values())) == 6 for state in states)
