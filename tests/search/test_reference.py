"""The reference search, against published results and slow but obvious searches."""

import random
from itertools import product
from math import inf

import pytest

import noughts
from games import value
from noughts.checks import ReferenceSearch, SearchLog, leaves, plies, symmetry_key

TEXTBOOK = noughts.from_leaves([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def logged(state, stops, passes_down=lambda is_max, alpha, beta: (alpha, beta)):
    """Return the tree of a fail-soft alpha-beta that cuts off where `stops(alpha, beta)`."""

    def search(state, alpha, beta):
        values = []
        for move in state.legal_moves:
            values.append(search(state.play(move), *passes_down(state.player == 1, alpha, beta)))
            if state.player == 1:
                alpha = max(alpha, values[-1])
            else:
                beta = min(beta, values[-1])
            if stops(alpha, beta):
                break
        return (max if state.player == 1 else min)(values, default=state.utility(1))

    log = SearchLog(state)
    search(log.state, -inf, inf)
    return log.root


def random_leaves(rng, depth):
    return [random_leaves(rng, depth - 1) for _ in range(2)] if depth else rng.randrange(6)


def test_the_textbook_tree_is_worth_3_to_max():
    assert ReferenceSearch().move_values(TEXTBOOK) == {"a": 3, "b": 2, "c": 2}
    assert (ReferenceSearch(1).value(TEXTBOOK), ReferenceSearch(2).value(TEXTBOOK)) == (3, -3)


def test_values_agree_with_plain_minimax():
    for level in plies(noughts.position(moves="a1 b1 b2 c3")):
        for state, player in product(level, (1, 2)):
            assert ReferenceSearch(player).value(state) == value(state, player)


def test_a_chance_node_is_worth_its_weighted_mean():
    tree = noughts.from_leaves([noughts.chance([8, 0], [1, 3]), 1])
    assert ReferenceSearch().value(tree) == 2


def test_a_depth_limit_uses_the_estimates():
    tree = noughts.from_leaves([noughts.estimate(7, [1, 2]), noughts.estimate(4, [5, 6])])
    assert [ReferenceSearch().value(tree, depth) for depth in (1, 2)] == [7, 5]


def test_alpha_beta_visits_18297_nodes_of_tic_tac_toe():
    assert ReferenceSearch().alpha_beta_nodes(noughts.position("classic")) == 18_297


@pytest.mark.parametrize(
    ("unread", "bounds"),
    [("", (3, 3)), ("bb bc", (3, 3)), ("cc", (3, 5)), ("ac", (2, 3)), ("ba bb bc", (3, inf))],
)
def test_bounds_allow_for_any_value_of_an_unread_leaf(unread, bounds):
    read = {TEXTBOOK, *map(TEXTBOOK.play, "abc")}
    read |= {leaf for name, leaf in leaves(TEXTBOOK) if name not in unread.split()}
    assert ReferenceSearch().bounds(TEXTBOOK, read) == bounds


def test_minimax_misses_the_two_cutoffs_of_the_textbook_tree():
    missed = ReferenceSearch().missed_cutoffs(logged(TEXTBOOK, lambda *_: False))
    found = [(one.searched.label, one.value, one.bound, one.is_deep) for one in missed]
    assert found == [("bb", 2, 3, False), ("bc", 2, 3, False)]


@pytest.mark.parametrize("seed", range(20))
def test_the_replay_prunes_exactly_what_alpha_beta_prunes(seed):
    tree = noughts.from_leaves(random_leaves(random.Random(seed), 5))
    pruned = logged(tree, lambda alpha, beta: alpha >= beta)
    skipped = {node.position.notation(move) for node in pruned.walk() for move in node.skipped}
    missed = ReferenceSearch().missed_cutoffs(logged(tree, lambda *_: False), at_ties=True)
    assert {cutoff.searched.label for cutoff in missed} == skipped
    assert not list(ReferenceSearch().missed_cutoffs(pruned, at_ties=True))


def test_a_tie_is_a_missed_cutoff_only_on_request():
    root = logged(noughts.from_leaves([[3], [3, 9]]), lambda alpha, beta: alpha > beta)
    missed = ReferenceSearch().missed_cutoffs
    assert [len(list(missed(root, at_ties=ties))) for ties in (False, True)] == [0, 1]


def test_a_bound_from_above_the_parent_is_deep():
    def parents_bound(is_max, alpha, beta):
        return (alpha, inf) if is_max else (-inf, beta)

    root = logged(noughts.from_leaves([5, [[[1, 9]]]]), lambda a, b: a >= b, parents_bound)
    (cutoff,) = ReferenceSearch().missed_cutoffs(root)
    assert (cutoff.searched.label, cutoff.source, cutoff.is_deep) == ("baab", root, True)


def test_tic_tac_toe_has_765_positions_up_to_symmetry():
    states = [state for level in plies(noughts.position("classic")) for state in level]
    assert len(set(map(symmetry_key, states))) == 765
