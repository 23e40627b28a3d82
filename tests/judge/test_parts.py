"""Right answers in several styles, and wrong ones, for each thing that a part may expect."""

from pathlib import Path

import pytest

import noughts
from judging import judged
from lessons import COURSE, ROOT

HOMEWORK = Path(__file__).parents[1] / "specimens/homework"
SEARCHES, OTHERS, ANSWERS = (
    HOMEWORK / "searches.py",
    HOMEWORK / "others.py",
    ROOT / "solutions/answers.py",
)
BORROWED = "not-own-work"
RIGHT = {
    "minimax": "plain_minimax negamax_with_a_move cached_minimax prefers_sooner_wins aima_minimax",
    "alpha-beta": "fail_soft fail_hard strict_fail_soft strict_fail_hard backwards pruning_negamax "
    "ordered_by_estimate ordered_by_result ordered_by_replies cache_with_bounds",
    "depth-limited": "limited limited_with_large_wins Deepening",
    "mcts": "uct few_simulations little_exploration in_dicts_by_the_clock",
    "evaluation": "open_lines weighted_lines cell_weights",
    "match": "by_its_lines uct in_dicts_by_the_clock",
}
# Each with the mistake that is named, or else with some words of the report.
WRONG = {
    "minimax": {
        "always_for_the_first_player": "for MIN",
        "scores_by_the_winner": "✓ It plays the right move in games won, drawn or lost",
        "fail_soft": "skips-leaves",
        "calls_the_built_in": BORROWED,
        "calls_the_solver": BORROWED,
        "looks_in_a_table": "no-search",
    },
    "alpha-beta": {
        "plain_minimax": "misses-cutoffs",
        "shallow_cuts": "no-deep-cutoffs",
        "ordered_shallow_cuts": "no-deep-cutoffs",
        "cuts_on_one_side": "The first wrong call is to search",
        "cache_without_bounds": "✗ It plays the right move in games with transpositions",
        "narrow_window": "✗ It plays the right move in games with many different scores",
    },
    "depth-limited": {
        "one_too_shallow": "With depth=",
        "no_estimate": "never asks state.evaluate",
        "estimate_for_the_mover": "This is its depth limit, where value returns",
        "misses_the_end": "ValueError",
        "ignores_its_depth": "✗ It stops at its depth limit",
        "plain_minimax": "has no option `depth`",
    },
    "mcts": {
        "flat_rollouts": "flat-rollouts",
        "bandit_at_the_root": "flat-rollouts",
        "two_levels": "its own second move",
        "no_exploration": "✗ It tries again",
        "all_for_the_root": "mcts-wrong-side",
        "for_the_mover": "mcts-wrong-side",
        "least_visited": "✗ It plays the move that it found best",
        "built_in_mcts": BORROWED,
    },
    "evaluation": {
        "constant": "the same value",
        "noise": "and needs",
        "upside_down": "does worse than none",
        "always_for_x": "for the one who is given",
        "for_whoever_moves": "for the one who is given",
        "the_games_own": BORROWED,
        "table_of_values": BORROWED,
    },
    "match": {
        "first_cell": "needs 50%",
        "last_cell": "needs 50%",
        "no_move": "returned None",
        "crashes": "IndexError",
        "built_in_mcts": BORROWED,
    },
}


def checked(expect, name, **settings):
    file = OTHERS if expect in ("mcts", "evaluation", "match") else SEARCHES
    seconds = 0.12 if (expect, name) == ("match", "in_dicts_by_the_clock") else None
    return judged(f"{file}::{name}", expect, seconds=seconds, **settings)


def seeded(cases):
    """Further seeds are tried with the slow tests."""
    slow = pytest.mark.slow
    return [pytest.param(*case, n, marks=[slow] * bool(n)) for case in cases for n in (0, 1)]


@pytest.mark.parametrize(
    ("expect", "name", "seed"), seeded((e, name) for e in RIGHT for name in RIGHT[e].split())
)
@pytest.mark.slow
def test_a_right_answer_passes_in_any_style(expect, name, seed):
    report = checked(expect, name, seed=seed)
    assert report.passed, report


@pytest.mark.parametrize(("expect", "name"), [(e, name) for e in WRONG for name in WRONG[e]])
@pytest.mark.slow
def test_a_wrong_answer_fails_and_is_told_why(expect, name):
    report, sign = checked(expect, name), WRONG[expect][name]
    assert not report.passed and report.share < 1, report
    assert sign == report.findings[0].mistake or sign in str(report), report
    assert report.share == 0 or sign not in (BORROWED, "no-search")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["plain_minimax", "fail_soft", "ordered_by_result"])
def test_a_depth_first_search_earns_nothing_as_mcts(name):
    report = judged(f"{SEARCHES}::{name}", "mcts")
    assert report.share == 0 and "runs no simulations" in str(report), report


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spec", "expect"),
    [
        ("minimax", "minimax"),
        ("alpha-beta", "alpha-beta"),
        ("alpha-beta:order,cache", "alpha-beta"),
        ("alpha-beta", "depth-limited"),
        ("mcts", "mcts"),
    ],
)
def test_the_built_in_bots_are_what_they_say(spec, expect):
    assert (report := noughts.check(spec, expect=expect)).passed, report


@pytest.mark.parametrize(("name", "leaves"), [("plain_minimax", 3), ("shallow_cuts", 3)])
def test_the_tree_that_is_shown_has_as_few_leaves_as_any_with_a_cut(name, leaves):
    finding = checked("alpha-beta", name, root_window=True).findings[0]
    assert sum(not node.children for _, node in finding.state.node.walk()) == leaves
    theirs, right = finding.trees
    assert (theirs.pruned, right.pruned) == (0, 1) and finding.culprit


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["3d", "classic:size=5"])
def test_an_evaluation_is_judged_on_a_larger_game_too(variant):
    verdicts = [
        checked("evaluation", n, variant=variant).passed for n in ("weighted_lines", "noise")
    ]
    assert verdicts == [True, False]


def test_a_game_in_which_no_evaluation_helps_is_refused():
    with pytest.raises(noughts.NoughtsError, match="cannot tell a good one"):
        checked("evaluation", "weighted_lines", variant="wild")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["careful", "ucb", "back_up"])
def test_a_solved_exercise_passes_and_the_lessons_blank_does_not(name):
    assert noughts.check(f"{ANSWERS}::{name}", expect="exercise").passed
    lesson = next(one for one in COURSE.glob("*.ipynb") if f"def {name}(" in one.read_text("utf-8"))
    assert not noughts.check(f"{lesson}::{name}", expect="exercise").passed


UCB = "total / visits + c * sqrt(log(parent_visits) / visits)"
FORMULAS = {
    UCB: True,
    "c * (log(parent_visits) / visits) ** 0.5 + total / visits": True,
    "(total + c * sqrt(visits * log(parent_visits))) / visits": True,
    "total / visits": False,
    UCB.replace("total / visits", "total"): False,
    UCB.replace("log(parent_visits)", "parent_visits"): False,
    UCB.replace("+", "-"): False,
    UCB.replace("c *", "2 *"): False,
}
MOVES = {
    "state.legal_moves[0]": True,
    "random.choice(state.legal_moves)": True,
    "max(state.legal_moves, key=lambda move: state.play(move).evaluate(state.player))": True,
    "'b2'": False,
    "random.choice(list(state.cells))": False,
    "state.legal_moves[1]": False,
    "state.play(state.legal_moves[0])": False,
    "None": False,
}


@pytest.mark.parametrize(
    ("expect", "heading", "result", "is_right"),
    [("exercise", "ucb(total, visits, parent_visits, c)", *case) for case in FORMULAS.items()]
    + [("legal", "bot(state)", *case) for case in MOVES.items()],
)
@pytest.mark.slow
def test_a_one_line_answer_is_judged_by_what_it_returns(
    tmp_path, expect, heading, result, is_right
):
    file = tmp_path / "answer.py"
    file.write_text(f"import random\nfrom math import *\ndef {heading}: return {result}")
    assert noughts.check(f"{file}::{heading.split('(')[0]}", expect=expect).passed == is_right


def test_a_function_from_a_cell_can_be_checked():
    def centre(state, player):
        return {state.mark(player): 1, None: 0}.get(state.cells["b2"], -1)

    assert "games" in noughts.check(centre, expect="evaluation").scope
