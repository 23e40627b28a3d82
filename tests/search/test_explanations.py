import random
from math import ceil, floor

import pytest

import noughts
from noughts import compare, from_leaves, trace, traced
from noughts.arena.move_orders import ORDERS, OrderExperiment
from noughts.search.narration import Narration
from noughts.search.samples import Replay, bonus, mean
from searches import as_negamax, undecorated, with_a_flag

TEXTBOOK = from_leaves([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def uniform(branches, depth, rng):
    return [uniform(branches, depth - 1, rng) for _ in range(branches)] if depth else rng.random()


@pytest.mark.parametrize(("b", "d"), [(2, 6), (3, 4), (4, 3), (3, 5)])
def test_a_perfectly_ordered_uniform_tree_gives_the_knuth_moore_count(b, d):
    row = OrderExperiment(from_leaves(uniform(b, d, random.Random(0)))).row(
        d, "best first", cache=False
    )
    known = sum(b ** ceil(k / 2) + b ** floor(k / 2) - 1 for k in range(d + 1))
    assert (row.alpha_beta, row.best_case) == (known, known)
    assert row.minimax == (b ** (d + 1) - 1) // (b - 1)


def test_the_lab_counts_classic_as_the_bots_do_and_order_matters():
    survey = OrderExperiment(noughts.position("classic"))
    row = survey.row(9, "as given", cache=False)
    assert (row.minimax, row.alpha_beta) == (549_946, 20_866)
    nodes = {order: survey.row(5, order, cache=False).alpha_beta for order in ORDERS}
    assert nodes["best first"] <= nodes["heuristic"] < nodes["random"] < nodes["worst first"]


@pytest.mark.parametrize("bot", ["alpha-beta", as_negamax(traced), with_a_flag(undecorated)])
def test_the_cut_in_the_textbook_tree_is_explained(bot):
    narration = Narration(trace(TEXTBOOK, bot))
    (cut,) = [step for step in narration.steps if step.kind == "cut"]
    assert narration.window(cut) == (3, 2)
    assert narration.sentence(cut) == (
        "MIN can already hold this to 2 and MAX has 3 elsewhere, so the other 2 moves are skipped."
    )


def test_compare_finds_where_pruning_first_parts_from_minimax():
    found = compare(TEXTBOOK, "minimax", "alpha-beta")
    assert found.moves == ["b"]
    assert "minimax goes on to bb, but alpha-beta stops" in found.explanation


def test_compare_finds_no_parting_between_two_ways_to_write_one_search():
    assert compare(TEXTBOOK, as_negamax(traced), with_a_flag(undecorated)).moves is None


def test_compare_explains_a_different_order_depth_value_or_choice():
    @traced
    def optimist(state):
        return max(map(optimist, map(state.play, state.legal_moves)), default=state.utility(1))

    def hopeful(state):
        return max(state.legal_moves, key=lambda move: optimist(state.play(move)))

    def contrary(state):
        return with_a_flag(undecorated)(state) and "c"

    assert "tries b2 next" in str(compare("classic", "alpha-beta:depth=2,order", "minimax:depth=2"))
    assert "looks no further" in str(compare("classic", "minimax:depth=1", "minimax:depth=2"))
    assert "hopeful finds the value 12" in str(compare(TEXTBOOK, hopeful, "minimax"))
    assert "choose differently" in str(compare(TEXTBOOK, contrary, "alpha-beta"))


def test_the_replayed_ucb_terms_predict_each_move_that_mcts_selects():
    tree = trace("classic", "mcts:simulations=300,exploration=0.9")
    replay = Replay(tree.state)
    for number, simulation in enumerate(tree.simulations):
        if number >= 9:
            sums = {child.move: mean(child) + bonus(child, 0.9) for child in replay.root.children}
            assert sums[simulation.leaf.path[1].move] == pytest.approx(max(sums.values()))
        replay.back_up(simulation)
    assert replay.root.visits == 300
