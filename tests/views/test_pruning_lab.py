"""The pruning lab's counts, and what it says of them."""

import ipywidgets
import pytest

import noughts
from games import Nim
from noughts.arena.move_orders import ORDERS, OrderExperiment


def lab_at(state, depth, order="as given", cache=False):
    lab = noughts.pruning_lab(state)
    lab.depth.value, lab.order.value, lab.cache.value = depth, order, cache
    return lab


def press(widget, label):
    if isinstance(widget, ipywidgets.Button) and widget.description == label:
        widget.click()
    for child in getattr(widget, "children", ()):
        press(child, label)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("state", [noughts.position(), noughts.position(moves="a1 b2"), Nim(9)])
def test_the_cache_never_raises_the_count(state, order):
    survey = OrderExperiment(state)
    for depth in range(1, 5):
        plain, cached = (survey.row(depth, order, cache).alpha_beta for cache in (False, True))
        assert cached == plain if depth < 3 else cached <= plain  # it takes 3 plies to transpose


def test_the_cache_gets_the_credit_for_beating_the_best_case():
    said = repr(lab_at("classic", 4, "best first", cache=True))
    assert "visits 178 nodes" in said and "Without the cache it visits 206" in said
    assert "The cache takes it below" in said and "end early" not in said


def test_the_best_case_is_set_beside_the_sum_that_a_learner_would_make():
    by_hand = 1 + 9 + (9 + 8 - 1) + (63 + 8 - 1) + (63 + 48 - 1) + (315 + 48 - 1) + (315 + 192 - 1)
    said = repr(lab_at("classic", 6))
    assert "best case is 1,056" in said and f"9, 8, 7, 6, 5, {54_720 / 15_120:.2f}." in said
    assert "some games end early" in said and f"gives {by_hand:,}" in said


def test_an_uneven_tree_is_not_blamed_on_games_that_end_early():
    said = repr(lab_at(noughts.from_leaves([[5], [1, 2, 3, 4, 6], [0, 7]]), 2))
    assert "differ in their number of moves" in said and "end early" not in said


@pytest.mark.parametrize(
    ("chosen", "back"), [(6, "Start again"), (4, "Start again"), (3, "Take back")]
)
def test_going_back_restores_the_depth_that_a_late_position_cut_short(chosen, back):
    lab = lab_at("classic", chosen)
    for move in ["a1", "b2", "c3", "a2", "c2", "c1", "a3"]:
        lab._picker._play(move)
    assert lab.depth.value == 2
    press(lab, back)
    assert lab.depth.value == len(lab.rows) == chosen
