import random

import pytest

import noughts
from games import SMALL, VARIANTS, Nim, keeps_the_result, nim, random_game, unfinished, value
from noughts import NoughtsError, Turn, analyse, make_bot
from noughts_bots.minimax import depth_limited_minimax

BOTS = [
    "random",
    "rule-based",
    "line-count",
    "minimax",
    "alpha-beta",
    "mcts",
    "easy",
    "medium",
    "hard",
]


def wins_now(state):
    return [move for move in state.legal_moves if state.play(move).winner == state.player]


@pytest.mark.parametrize(("bot", "nodes"), [("minimax", 549_946), ("alpha-beta", 20_866)])
def test_the_searches_visit_the_known_nodes_of_classic(bot, nodes):
    found = analyse("classic", bot)
    assert (found.nodes, found.value, found.depth, found.move) == (nodes, 0, 9, "a1")


@pytest.mark.slow
@pytest.mark.parametrize("variant", SMALL)
def test_hard_keeps_the_exact_result_everywhere(variant):
    hard, turn = make_bot("hard"), Turn(random.Random(0))
    assert all(keeps_the_result(state, hard(state, turn)) for state in unfinished(variant))


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["classic", "misere"])
@pytest.mark.parametrize(
    "spec", ["minimax", "alpha-beta", "alpha-beta:cache", "alpha-beta:order,cache"]
)
def test_the_searches_keep_the_result_and_take_a_win_in_one(variant, spec):
    bot = make_bot(spec)
    for state in unfinished(variant):
        move = bot(state, turn := Turn())
        assert keeps_the_result(state, move)
        assert turn.reported["value"] == value(state, state.player)
        assert move in (wins_now(state) or [move])


@pytest.mark.parametrize("variant", VARIANTS)
def test_pruning_and_caching_change_neither_the_move_nor_the_value(variant):
    for state in random_game(variant, 1)[2:-1:3]:
        depth = 2 if len(state.legal_moves) > 30 else 4
        plain = analyse(state, f"minimax:depth={depth}")
        for options in ("", ",cache"):
            pruned = analyse(state, f"alpha-beta:depth={depth}{options}")
            assert (pruned.move, pruned.value) == (plain.move, plain.value)
        assert analyse(state, f"alpha-beta:depth={depth},order,cache").value == plain.value


@pytest.mark.parametrize("variant", SMALL)
@pytest.mark.parametrize("spec", ["rule-based", "line-count"])
def test_the_rule_bots_win_first_then_avoid_losing_then_block(variant, spec):
    bot, turn = make_bot(spec), Turn(random.Random(0))
    for state in unfinished(variant):
        alive = [m for m in state.legal_moves if state.play(m).winner != state.opponent]
        safe = [m for m in alive if not wins_now(state.play(m))]
        assert bot(state, turn) in (wins_now(state) or safe or alive or state.legal_moves)


def test_line_count_opens_in_the_cell_with_the_most_lines():
    assert analyse("classic", "line-count").move == "b2"


def test_mcts_rarely_gives_up_the_result():
    states = random.Random(0).sample(unfinished("classic"), 150)
    kept = [keeps_the_result(state, analyse(state, "mcts").move) for state in states]
    assert kept.count(False) <= 1


@pytest.mark.parametrize("bot", [*BOTS, "perfect"])
def test_every_bot_plays_a_game_that_has_no_board(bot):
    result = noughts.match(nim, bot, "random", games=2, seconds=0.02)
    assert [game.ending for game in result.games] == ["rules", "rules"]


@pytest.mark.parametrize("bot", ["minimax", "alpha-beta", "mcts", "perfect"])
def test_the_searches_leave_a_multiple_of_four_in_nim(bot):
    assert [analyse(Nim(stones), bot).move for stones in (5, 6, 7, 9)] == [1, 2, 3, 1]


class Ticking(Turn):
    """A clock that runs down by being read, so that the test does not depend on the machine."""

    def __init__(self, ticks):
        super().__init__(random.Random(0))
        self.ticks = ticks

    @property
    def seconds_left(self):
        self.ticks -= 1
        return max(0, self.ticks / 1000)


@pytest.mark.parametrize("variant", [*VARIANTS, "classic:size=15"])
@pytest.mark.parametrize("bot", ["minimax", "alpha-beta:order,cache", "alpha-beta:depth=9", "mcts"])
def test_a_search_answers_before_its_clock_runs_out(variant, bot):
    state, turn = noughts.position(variant), Ticking(100)
    assert make_bot(bot)(state, turn) in state.legal_moves
    assert 0 < turn.ticks < 50


def test_minimax_on_ultimate_with_no_limit_stops_at_what_its_budget_affords():
    found = analyse("ultimate", "minimax")
    assert found.depth >= 3 and found.nodes < 2_000_000


def test_perfect_refuses_a_large_game():
    with pytest.raises(NoughtsError, match="too large"):
        analyse("3d", "perfect")


def test_slip_plays_at_random_that_often():
    state = noughts.position("classic", board="XX./OO./...")
    moves = [analyse(state, "perfect:slip=0.5", seed=seed).move for seed in range(500)]
    assert moves.count("c1") / 500 == pytest.approx(0.5 + 0.5 / 5, abs=0.07)


@pytest.mark.slow
@pytest.mark.parametrize("variant", [*SMALL, "3d"])
def test_the_levels_rank_in_order(variant):
    for stronger, weaker in [("medium", "easy"), ("hard", "medium")]:
        result = noughts.match(variant, stronger, weaker, games=40 if variant == "3d" else 150)
        assert result.wins > result.losses


@pytest.mark.parametrize("depth", [1, 2, 3, 9])
def test_the_books_depth_limited_minimax_gives_the_bots_value(depth):
    for state in random_game("classic", 1)[3:-1]:
        found = analyse(state, f"minimax:depth={depth},soonest=false")
        assert depth_limited_minimax(state, state.player, depth) == found.value
