import gzip
import json
import os
import pickle
import random
import signal
import subprocess
import sys
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import numpy
import pytest

import noughts
from games import Nim
from noughts import NoughtsError, Turn, analyse
from noughts.kernels import compiled, pointer
from noughts_bots import stored
from noughts_bots.compiled import evaluation, gradient
from noughts_bots.compiled.game import CompiledGame
from noughts_bots.compiled.weights import row_count, table_of, weights_of
from noughts_bots.engine import Engine
from noughts_bots.learning import network
from noughts_bots.learning.learner import Learner
from noughts_variants.ultimate_inputs import PATTERNS

ROOT = Path(__file__).parents[2]
SHIPPED = stored.SHIPPED / "ultimate.network"
EARLIER = ROOT / "tests/released/7cf850e/ultimate.network"
RULES = ["ultimate", "ultimate:tiebreak=boards"]


def random_game(variant, seed):
    state, rng = noughts.position(variant), random.Random(seed)
    while not state.is_over:
        yield state
        state = state.play(rng.choice(state.legal_moves))


def inputs_of(state):
    game = CompiledGame(state.kernels())
    return evaluation.inputs_of(game, game.position)


def plainly(weights, inputs):
    """The value of a network for `ultimate`, in NumPy's floats, as the file format describes it."""
    patterns = inputs[:9]
    words = numpy.concatenate([PATTERNS[patterns], inputs[9:]])
    bits = numpy.unpackbits(words.view(numpy.uint8), bitorder="little")
    if len(weights) == 706:  # a network of release 7cf850e, which has 11 words and no traits
        given = bits[:704]
    else:
        traits = weights[768 + 36 : -2].reshape(-1, 4)[patterns]
        given = numpy.concatenate([bits, traits.ravel()])
    total = (given @ weights[: len(given)] + weights[-2]).clip(0, 1) ** 2 @ weights[-1]
    return total / (1 + total**2) ** 0.5


@compiled
def evaluate(game, evaluator, position):
    return evaluation.evaluate(game, evaluator, pointer(position.ctypes.data))


@pytest.mark.parametrize(("file", "rounding"), [(SHIPPED, 0.03), (EARLIER, 1e-4)])
def test_the_value_updated_move_by_move_is_the_plain_one(file, rounding):
    game, content = CompiledGame(noughts.position("ultimate").kernels()), network.read(file).weights
    evaluator = evaluation.evaluator(game, table_of(game, weights_of(game, content)))
    weights = numpy.frombuffer(content, "<i2").reshape(-1, 256) / 255
    weights[-1] *= 255 / 128
    for state in (state for seed in range(5) for state in random_game("ultimate", seed)):
        found = evaluate(game.array, evaluator, CompiledGame(state.kernels()).position)
        assert found == pytest.approx(plainly(weights, inputs_of(state)), abs=rounding)


def test_the_inputs_that_an_earlier_network_reads_have_not_changed():
    """The digest is of what release 7cf850e gives for the same positions."""
    states = (state for seed in range(20) for state in random_game("ultimate", seed))
    inputs = numpy.array([*map(inputs_of, states)])
    inputs[:, :9] = PATTERNS[inputs[:, :9]]
    assert sha256(inputs[:, :11].astype("<i8").tobytes()).hexdigest()[:16] == "72d2dea383572015"


def test_a_network_with_inputs_that_the_game_does_not_declare_is_refused():
    kernels = replace(noughts.position("ultimate").kernels(), earlier_inputs=0)
    with pytest.raises(NoughtsError, match="trained with other inputs"):
        weights_of(CompiledGame(kernels), network.read(EARLIER).weights)


@pytest.mark.parametrize("rows", [slice(768), slice(768, 804), slice(804, -2), slice(-2, None)])
def test_the_gradient_is_the_slope_of_the_squared_error(rows):
    rng, state = numpy.random.default_rng(0), [*random_game("ultimate", 0)][30]
    game, inputs = CompiledGame(state.kernels()), inputs_of(state)
    weights = rng.normal(0, 0.08, (row_count(game), 256)).astype(numpy.float32)
    found, room = numpy.zeros_like(weights), numpy.zeros((1, 256), numpy.float32)
    gradient.backpropagate(
        game.array, game.patterns, weights, found, room, inputs, numpy.float32(0.5)
    )
    for _ in range(5):
        nudge = numpy.zeros(weights.shape)
        nudge[rows] = rng.normal(0, 1e-7, nudge[rows].shape)
        above, below = ((plainly(weights + d, inputs) - 0.5) ** 2 / 2 for d in (nudge, -nudge))
        assert (found * nudge).sum() == pytest.approx((above - below) / 2, rel=1e-2, abs=0)


def test_training_starts_the_traits_of_an_earlier_network():
    game, rng = CompiledGame(noughts.position("ultimate").kernels()), random.Random(0)
    learner = Learner(game, start := weights_of(game, network.read(EARLIER).weights), 0, rng)
    learner.remember([learner.play(table_of(game, start), rng)])
    learner.learn(0.001, rng)
    assert learner.quantised()[804:-2].any() and not start[704:-2].any()


@pytest.mark.parametrize("variant", RULES)
def test_the_shipped_network_beats_as_many_rollouts(variant):
    bots = "engine:simulations=200", "engine:simulations=200,network=none"
    assert noughts.match(variant, *bots, games=20).score > 0.8


def test_what_ships_is_small_and_for_both_rules_whoever_opens():
    assert all(file.stat().st_size < 10**6 for file in stored.SHIPPED.iterdir())
    specs = [*RULES, "ultimate:first=O", "ultimate:first=O,tiebreak=boards"]
    assert [network.shipped_for(noughts.position(spec)).variant for spec in specs] == RULES * 2


@pytest.mark.slow
def test_a_guess_is_never_called_proven():
    proofs = 0
    for state in (state for seed in range(12) for state in [*random_game("ultimate", seed)][-4:]):
        found, exact = analyse(state, "engine:simulations=8,endgames=false"), noughts.solve(state)
        proofs += found.proven
        if found.proven:
            assert found.value == exact.value and found.move in exact.best
        else:
            assert abs(found.value) < 1
    assert 10 < proofs < 48


def test_the_tree_is_kept_from_move_to_move_and_a_strange_position_gets_a_new_one():
    def visits(bot, state):
        move = bot(state, turn := Turn(random.Random(0)))
        assert move in state.legal_moves
        return turn.reported["line"], bot._guide._trees[0].nodes[0, 0]

    bot, state = Engine(simulations=2000), noughts.position("ultimate", moves="e5")
    line, first = visits(bot, state)
    assert first == 2000 < visits(bot, state.play(line[0]).play(line[1]))[1]
    assert visits(bot, state)[1] == 2000


def test_a_search_with_a_network_repeats_itself_and_stops_when_its_memory_is_full():
    one, again = (analyse("ultimate", "engine:simulations=501,threads=2") for _ in range(2))
    assert (one.nodes, one.line, one.value) == (501, again.line, again.value)
    assert 50_000 < analyse("ultimate", "engine:simulations=900000,memory=32").nodes < 900_000


def rewritten(old, new):
    return gzip.compress(gzip.decompress(SHIPPED.read_bytes()).replace(old, new, 1))


def flipped(content):
    return content[:5000] + bytes([content[5000] ^ 4]) + content[5001:]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: SHIPPED.read_bytes()[:-9], "damaged"),
        (lambda: flipped(SHIPPED.read_bytes()), "damaged"),
        (lambda: pickle.dumps([1]), "not a network"),
        (lambda: b"", "not a network"),
        (lambda: (stored.SHIPPED / "3d.strategy").read_bytes(), "not a network"),
        (lambda: rewritten(b'"version":1', b'"version":2'), "format version 2"),
        (lambda: rewritten(b'"rows":980', b'"rows":7'), "7 rows"),
        (lambda: rewritten(b'"curve"', b'"c"'), "its curve is missing"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(content, words, tmp_path):
    (file := tmp_path / "bad.network").write_bytes(content())
    with pytest.raises(NoughtsError, match=words):
        analyse("ultimate", f"engine:network={file}")


@pytest.mark.parametrize("variant", ["ultimate:tiebreak=boards", "3d", "classic", Nim(6)])
def test_a_network_for_another_game_is_refused(variant):
    with pytest.raises(NoughtsError, match="was trained for ultimate, whose rules"):
        analyse(variant, f"engine:network={SHIPPED}")


def test_training_refuses_at_once_what_it_could_not_finish(tmp_path):
    (essay := tmp_path / "essay.txt").write_text("mine")
    (other := tmp_path / "other").write_bytes(SHIPPED.read_bytes())
    for variant, out, words in [
        ("slippery", tmp_path / "new", "has chance"),
        (Nim(6), tmp_path / "new", "no kernels"),
        ("3d", tmp_path / "no" / "folder", "Cannot save"),
        ("3d", tmp_path, "is a folder"),
        ("3d", essay, "not a network"),
        ("3d", other, "trained for ultimate"),
    ]:
        with pytest.raises(NoughtsError, match=words):
            noughts.train(variant, out)
    assert essay.read_text() == "mine" and other.read_bytes() == SHIPPED.read_bytes()


@pytest.mark.slow
def test_connect_four_is_learnt_from_its_bare_kernels(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "connect-four")
    from noughts_connect_four.game import ConnectFour

    out = tmp_path / "four.network"
    noughts.train(ConnectFour, out, minutes=0.3)
    bots = f"engine:simulations=50,network={out}", "engine:simulations=50"
    assert noughts.match(ConnectFour, *bots, games=60, openings=True).score > 0.7


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_keeps_the_best_network_and_a_second_run_goes_on(cli, tmp_path):
    out = tmp_path / "wild.network"
    command = [sys.executable, "-m", "noughts", "train", "wild", "--out", out, "--minutes", "1.5"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        next(line for line in run.stderr if "the first" in line)
        os.kill(run.pid, signal.SIGINT)
        assert "Stopping" in run.stderr.read() and run.wait() == 0
    first = network.read(out)
    assert "Going on from" in cli("train", "wild", "--out", out, "--minutes", 0.02).stderr
    second = network.read(out)
    assert second.games > first.games > 0 and second.curve[:-1] == first.curve
    assert analyse("wild", f"engine:network={out},simulations=1").move.startswith("b2")


@pytest.mark.slow
def test_a_network_named_by_a_relative_path_plays_in_a_tournament(cli, tmp_path):
    (tmp_path / "my nets").mkdir()
    (tmp_path / "my nets" / "é.network").write_bytes(SHIPPED.read_bytes())
    bot = "engine:network=my nets/é.network,simulations=200"
    done = cli("tournament", "ultimate", bot, "random", "--out", "cup", "--json")
    assert [(row["name"], row["points"]) for row in json.loads(done.stdout)["standings"]] == [
        (bot, 2),
        ("random", 0),
    ]
