import pytest

import noughts
from noughts import NoughtsError, from_leaves

UNEVEN = [[30, [50, -10]], [[20, 90], 70, [40.5]], -1e9]


@pytest.mark.parametrize(
    "bot", ["minimax", "alpha-beta", "alpha-beta:order,cache", "perfect", "mcts"]
)
def test_every_search_plays_an_uneven_tree(bot):
    assert noughts.analyse(from_leaves(UNEVEN[:2]), bot).move == "b"


def test_a_tree_keeps_its_own_numbers():
    state = from_leaves(UNEVEN)
    assert noughts.analyse(state).value == noughts.solve(state).value == 40.5


def test_states_are_equal_only_by_path():
    state = from_leaves([[1, 2], [1, 2]])
    assert state.play("a") == state.play("A") != state.play("b")


def test_leaves_may_be_pasted_as_text():
    assert from_leaves(" [[3, −1], (2,)]\n") == from_leaves([[3, -1], [2]])


@pytest.mark.parametrize(
    ("leaves", "cause"),
    [
        ([[1, 2], [3, "4"]], r"leaves\[1\]\[1\] is '4'"),
        ([[1, None]], r"leaves\[0\]\[1\] is None"),
        ([1, []], r"leaves\[1\] has 0 branches"),
        ([1, float("nan")], r"leaves\[1\] is nan"),
        ([True, 2], r"leaves\[0\] is True"),
        ("[[1, 2]", "Cannot read"),
        (5, "list of branches"),
    ],
)
def test_a_bad_leaf_is_named(leaves, cause):
    with pytest.raises(NoughtsError, match=cause):
        from_leaves(leaves)
