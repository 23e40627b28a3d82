"""Rules and searches on seeded, generated games, against slow and obvious versions."""

from dataclasses import dataclass
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import noughts
from games import value

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@dataclass(frozen=True)
class AnyGame(noughts.State):
    """A tree in which anybody may move next. A node is (player, children), or (winner, ())."""

    node: tuple

    @property
    def player(self):
        return self.node[0] or 1

    @property
    def legal_moves(self):
        return list(range(len(self.node[1])))

    @property
    def winner(self):
        return None if self.node[1] else self.node[0]

    def play(self, move):
        return AnyGame(self.node[1][move])

    def evaluate(self, player):
        return (len(self.node[1]) % 3 - 1) / 2 * (1 if player == 1 else -1)


def branches(below):
    return st.tuples(st.sampled_from([1, 2]), st.lists(below, min_size=1, max_size=4).map(tuple))


ends = st.tuples(st.sampled_from([1, 2, None]), st.just(()))
games = branches(st.recursive(ends, branches, max_leaves=30)).map(AnyGame)
numbers = st.recursive(st.integers(-9, 9), lambda below: st.lists(below, min_size=1, max_size=4))
typed_trees = st.lists(numbers, min_size=1, max_size=4)
SEARCHES = ["alpha-beta", "alpha-beta:order", "alpha-beta:cache", "alpha-beta:order,cache"]


def size(state):
    return 1 + sum(size(state.play(move)) for move in state.legal_moves)


@pytest.mark.slow
@seeded
@given(games)
def test_every_search_keeps_the_result_when_players_do_not_alternate(state):
    truth = value(state, state.player)
    assert noughts.solve(state).value == truth
    for bot in ["minimax", *SEARCHES]:
        found = noughts.analyse(state, bot)
        assert found.value == value(state.play(found.move), state.player) == truth
        assert found.nodes <= size(state) and found.nodes == noughts.trace(state, bot).nodes
    assert noughts.analyse(state, "minimax").nodes == size(state)


@seeded
@given(games, st.integers(1, 4))
def test_pruning_never_changes_a_depth_limited_answer(state, depth):
    plain = noughts.analyse(state, f"minimax:depth={depth}")
    for options in ("", "cache,", "order,cache,"):
        pruned = noughts.analyse(state, f"alpha-beta:{options}depth={depth}")
        assert pruned.value == plain.value and ("order" in options or pruned.move == plain.move)


@seeded
@given(typed_trees)
def test_a_typed_tree_has_the_value_that_max_and_min_give_its_lists(tree):
    def by_hand(item, best=max, other=min):
        return item if isinstance(item, int) else best(by_hand(one, other, best) for one in item)

    state = noughts.from_leaves(tree)
    values = {noughts.analyse(state, bot).value for bot in ["minimax", *SEARCHES]}
    assert values == {noughts.solve(state).value} == {by_hand(tree)}


@seeded
@given(games, st.integers(1, 40))
def test_mcts_runs_as_many_simulations_as_it_is_asked_to(state, simulations):
    tree = noughts.trace(state, f"mcts:simulations={simulations}")
    assert tree.nodes == sum(child.visits for child in tree.root.children) == simulations


def has_line(marks, length):
    """By trying every start and direction. `marks` are coordinates."""
    steps = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
    return any(
        all((row + n * down, column + n * across) in marks for n in range(length))
        for (row, column), (down, across) in product(marks, steps)
    )


@seeded
@given(st.sampled_from(["classic", "misere"]), st.integers(3, 5), st.integers(3, 6), st.data())
def test_a_game_on_any_grid_ends_with_its_first_line(variant, rows, columns, data):
    length = data.draw(st.integers(2, max(rows, columns)))
    state = noughts.position(f"{variant}:{rows=},{columns=},line={length}")
    taken = {1: set(), 2: set()}
    for turn, cell in enumerate(
        data.draw(st.permutations([*product(range(rows), range(columns))]))
    ):
        player = 1 + turn % 2
        assert (state.player, len(state.legal_moves)) == (player, rows * columns - turn)
        state = state.play(f"{'abcdef'[cell[1]]}{cell[0] + 1}")
        taken[player].add(cell)
        if has_line(taken[player], length):
            assert state.winner == (player if variant == "classic" else 3 - player)
            break
        assert state.winner is None
    assert state.is_over and not state.legal_moves
