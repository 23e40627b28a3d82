import copy
import threading
import time

import pytest

import noughts
import pictures
from driving import until
from games import VARIANTS, Nim, random_game
from noughts import NoughtsError, from_leaves, trace, traced
from noughts.search import tree as trees
from noughts.search.values import with_bound
from searches import as_a_pair, as_negamax, undecorated, with_a_flag

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
STYLES = [with_a_flag, as_negamax, as_a_pair]
BOTS = ["alpha-beta", *(style(mark) for style in STYLES for mark in (traced, undecorated))]


@pytest.mark.parametrize("bot", BOTS)
def test_alpha_beta_prunes_the_leaves_4_and_6_of_the_textbook_tree(bot):
    tree = trace(from_leaves(TEXTBOOK), bot)
    middle = tree.root.children[1]
    assert (tree.value, tree.move, tree.nodes, tree.pruned) == (3, "a", 11, 2)
    assert [middle.state.play(move).utility(1) for move in middle.skipped] == [4, 6]
    assert [with_bound(child, tree.state) for child in tree.root.children] == ["3", "≤ 2", "2"]
    assert [node.label for node in tree.best_line[1:]] == ["a", "aa"]


@pytest.mark.parametrize("style", STYLES)
def test_windows_are_shown_from_maxs_side_in_every_style(style):
    tree = trace(from_leaves(TEXTBOOK), style(traced))
    assert [child.window[0] for child in tree.root.children[1:]] == [3, 3]
    assert tree.negamax == (style is as_negamax)


@pytest.mark.parametrize("mark", [traced, undecorated])
def test_a_search_traces_to_the_count_that_it_makes_itself(mark):
    visited = []
    tree = trace("classic", with_a_flag(mark, visited))
    assert tree.nodes == len(visited) == 18_297
    assert ("looked at" in str(tree)) == (mark is undecorated)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    "bot", ["alpha-beta:depth=3,order,cache", "minimax:depth=2", "mcts:simulations=50"]
)
def test_tracing_a_built_in_changes_neither_its_move_nor_its_count(variant, bot):
    state = random_game(variant, 0)[2]
    tree, found = trace(state, bot), noughts.analyse(state, bot)
    assert (tree.move, tree.nodes) == (found.move, found.nodes)


def test_every_pass_counts_and_the_last_is_shown():
    tree, found = trace("ultimate", "minimax"), noughts.analyse("ultimate", "minimax")
    assert (tree.nodes, tree.passes) == (found.nodes, found.depth)
    assert tree.root.size == 1 + 81 + 720 + 6336 + 55_080


@pytest.mark.parametrize("bot", ["alpha-beta", with_a_flag(undecorated)])
def test_counts_stay_exact_when_the_kept_tree_is_capped(monkeypatch, bot):
    whole = trace("classic", bot)
    assert whole.pruned == sum(len(node.skipped) for node in whole.root.walk())
    monkeypatch.setattr(trees, "MOST_KEPT", 500)
    capped = trace("classic", bot)
    assert len(list(capped.root.walk())) <= 500
    assert (capped.nodes, capped.pruned, capped.cutoffs) == (
        whole.nodes,
        whole.pruned,
        whole.cutoffs,
    )
    assert [c.size for c in capped.root.children] == [c.size for c in whole.root.children]


def test_making_a_position_without_reading_it_is_no_visit():
    def bot(state):
        children = [state.play(move) for move in state.legal_moves]
        return state.legal_moves[children[4].is_over]

    tree = trace("classic", bot)
    assert (tree.nodes, tree.pruned, tree.root.children[0].move) == (2, 8, "b2")


def test_a_watched_state_passes_for_the_real_one():
    def bot(state):
        after = copy.deepcopy(state).play(1)
        assert isinstance(after, Nim) and after.stones == 4
        assert after == Nim(4, 2) == after and after in {Nim(4, 2)}
        return noughts.solve(state).best[0]

    tree = trace(Nim(5), bot)
    assert (tree.error, tree.move) == (None, 1)


def test_a_search_that_scores_for_x_keeps_its_numbers_and_has_min_at_the_root():
    @traced
    def value(state):
        values = [value(state.play(move)) for move in state.legal_moves]
        return (max if state.player == 1 else min)(values) if values else state.utility(1)

    def bot(state):
        return min(state.legal_moves, key=lambda move: value(state.play(move)))

    tree = trace(noughts.position(board="XX./OO./X.."), bot)
    assert (tree.maximiser, tree.value, tree.move) == (1, -1, "c2")


def test_a_function_with_a_board_of_its_own_is_traced_by_its_calls(tmp_path):
    @traced
    def wins(stones):
        return any(not wins(stones - n) for n in (1, 2) if n <= stones)

    tree = trace(Nim(3), lambda state: 1 + wins(state.stones))
    assert tree.nodes == 7
    assert "7 nodes visited" in pictures.words(tree, tmp_path)


def test_cache_hits_are_recorded():
    tree = trace(Nim(9), "alpha-beta:cache")
    hits = [node for node in tree.root.walk() if node.noted("cache")]
    assert hits and not any(node.children for node in hits)


@pytest.mark.parametrize("mark", [traced, undecorated])
def test_a_bot_that_raises_leaves_the_tree_so_far_and_the_error(mark, tmp_path):
    @mark
    def dive(state):
        return 1 / 0 if state.is_over else dive(state.play(state.legal_moves[0]))

    tree = trace("classic", dive)
    assert (tree.move, tree.nodes, tree.pruned) == (None, 8, 0)
    assert "ZeroDivisionError" in tree.error and "in dive" in str(tree)
    drawn = pictures.words(tree, tmp_path)
    assert "ZeroDivisionError" in drawn and "a1" in drawn


def test_a_bot_that_runs_too_long_is_stopped():
    def stuck(state):
        state.play("b2").evaluate(1)
        while True:
            time.sleep(0.001)

    before = threading.active_count()
    tree = trace("classic", stuck, limit=0.3)
    assert tree.nodes == 2
    until(lambda: threading.active_count() <= before)
    assert "stopped after 0.3 s" in tree.error


def test_a_wrong_option_is_a_wrong_call_and_not_a_tree():
    with pytest.raises(NoughtsError, match="depth must be"):
        trace("classic", "minimax:depth=0")


def test_a_search_that_ends_and_returns_no_move_is_not_drawn_as_unfinished():
    def forgetful(state):
        max(state.play(move).utility(1) for move in state.legal_moves)

    tree = noughts.trace(noughts.from_leaves([3, 5]), forgetful)
    assert "returned None" in tree.error and tree.value == 5
    assert not any(node.unfinished for node in tree.root.walk())
