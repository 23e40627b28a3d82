"""Each kernel, held to the plain rules."""

import random
from collections import Counter

import numpy
import pytest

from games import VARIANTS, random_game, unfinished, value
from noughts.kernels import DRAW, PLAYER, RESULT
from noughts_bots.compiled import game as kinds
from noughts_bots.compiled.game import CompiledGame

SHAPES = ["classic:size=19", "classic:rows=2,columns=9,line=9", "classic:size=8,line=2,first=O"]
SHAPES += ["misere:size=5", "wild:size=9", "3d:size=3", "3d:size=8", "ultimate:tiebreak=boards"]


def listed(state, kind):
    game = CompiledGame(state.kernels())
    return [game.name(move) for move in game.moves(game.position, kind)]


def wins_now(state):
    return [move for move in state.legal_moves if state.play(move).winner == state.player]


@pytest.mark.parametrize("variant", [*VARIANTS, *SHAPES])
def test_legal_and_play_agree_with_the_plain_rules(variant):
    for seed in range(30 if variant in VARIANTS or "ultimate" in variant else 2):
        rng, state = random.Random(seed), random_game(variant, 0)[0]
        game = CompiledGame(state.kernels())
        position = game.position
        while not state.is_over:
            moves = {game.name(move): move for move in game.moves(position, kinds.LEGAL)}
            assert sorted(moves) == sorted(state.legal_moves) and position[PLAYER] == state.player
            move = rng.choice(state.legal_moves)
            state, position = state.play(move), game.after(position, moves[move])
            if not state.is_over and rng.random() < 0.3:
                assert position.tolist() == CompiledGame(state.kernels()).position.tolist()
        assert position[RESULT] == (state.winner or DRAW)


def endings(state):
    """The exact chance of each result under uniformly random play."""
    if state.is_over:
        return Counter({state.winner or DRAW: 1})
    total = sum((endings(state.play(move)) for move in state.legal_moves), Counter())
    return Counter({result: chance / len(state.legal_moves) for result, chance in total.items()})


def small_tree(variant):
    """The latest position of some game where a free choice among boards or marks remains."""
    for seed in range(500):
        for state in random_game(variant, seed)[-6:-1]:
            owners = getattr(state, "owners", None)
            grids = [grid for band in state.layout for grid in band] if owners else []
            live = [
                n
                for g, o in zip(grids, owners or (), strict=True)
                if o is None
                for r in g
                for n in r
            ]
            left = sum(not state.cells[name] for name in live or state.cells)
            if 5 <= left <= (8 if owners else 6) and len(endings(state)) > 1:
                return state
    raise AssertionError


@pytest.mark.parametrize(
    "variant", ["classic", "misere", "wild-misere", "ultimate:tiebreak=boards"]
)
def test_a_rollout_is_uniformly_random(variant):
    state = small_tree(variant)
    game, rng = CompiledGame(state.kernels()), numpy.ones(200, dtype=numpy.int64)
    seen = Counter(
        kinds._list(game.array, kinds.ROLLOUT, game.position.copy(), rng) for _ in range(20_000)
    )
    assert {result: n / 20_000 for result, n in seen.items()} == pytest.approx(
        endings(state), abs=0.012
    )


def test_candidates_always_keep_a_best_move_in_classic():
    for state in unfinished("classic"):
        kept = max(
            value(state.play(move), state.player) for move in listed(state, kinds.CANDIDATES)
        )
        assert kept == value(state, state.player)


@pytest.mark.parametrize("variant", ["ultimate", "3d", "classic:size=7"])
def test_candidates_leave_out_only_moves_that_lose_at_once_and_a_playout_takes_a_win(variant):
    for state in (state for seed in range(12) for state in random_game(variant, seed)[-12:-1]):
        moves, game = listed(state, kinds.CANDIDATES), CompiledGame(state.kernels())
        assert moves and set(moves) <= set(state.legal_moves)
        if wins_now(state):
            rng = numpy.ones(200, dtype=numpy.int64)
            assert moves[0] in wins_now(state)
            assert kinds._list(game.array, kinds.PLAYOUT, game.position, rng) == state.player
        else:
            assert all(wins_now(state.play(m)) for m in state.legal_moves if m not in moves)


def test_threats_are_the_moves_that_leave_a_line_one_short():
    for state in (state for seed in range(10) for state in random_game("3d", seed)[:-1]):
        mark, cells = state.mark(state.player), state.cells
        lines = [(Counter(cells[name] for name in line), line) for line in state.lines]
        if not any(held[None] == 1 and len(held) == 2 for held, _ in lines):
            twos = [line for held, line in lines if held == {mark: 2, None: 2}]
            expected = {name for line in twos for name in line if not cells[name]}
            assert sorted(listed(state, kinds.THREATS)) == sorted(expected)


def test_rollouts_in_the_cube_end_as_plain_random_games_do():
    state = random_game("3d", 0)[-12]
    game, rng = CompiledGame(state.kernels()), numpy.ones(200, dtype=numpy.int64)
    fast = [
        kinds._list(game.array, kinds.ROLLOUT, game.position.copy(), rng) for _ in range(20_000)
    ]
    plain = [random_game(state, seed)[-1].winner for seed in range(4000)]
    assert fast.count(1) / 20_000 == pytest.approx(plain.count(1) / 4000, abs=0.025)
