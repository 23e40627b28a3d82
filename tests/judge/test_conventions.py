"""Textbook code passes by default, a search's improvements are judged, and wrong MCTS fails."""

from pathlib import Path

import pytest

from judging import judged

HOMEWORK = Path(__file__).parents[1] / "specimens/homework"
# For each function, some words of the criterion that it must miss, or None if it is right.
IMPROVEMENTS = {
    "cached": {
        "table_by_state": None,
        "table_by_text": None,
        "table_by_hash": None,
        "table_by_window": None,
        "table_without_depth": "deep enough",
        "table_by_identity": "saves work",
        "no_table": "saves work",
    },
    "ordered": {
        "best_first": None,
        "best_first_fresh_root": None,
        "by_history": None,
        "best_five_only": "past the limit",
        "no_table": "promising",
        "worst_first": "promising",
        "best_for_max_only": "promising",
        "reversed_moves": "promising",
        "sorted_without_pruning": "promising",
    },
    "deepening": {
        "by_the_turn": None,
        "by_the_wall_clock": None,
        "keeps_a_partial_pass": "finished pass",
        "never_deeper": "deeper",
    },
    "mcts": {
        "large_constant": None,
        "flips_each_level": None,
        "plays_the_highest_ucb": "found best",
        "simulates_from_the_parent": "grows a tree",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expect", "name"), [(expect, name) for expect in IMPROVEMENTS for name in IMPROVEMENTS[expect]]
)
def test_an_improvement_is_judged_by_what_it_does(expect, name):
    report, missed = (
        judged(f"{HOMEWORK}/improvements.py::{name}", expect),
        IMPROVEMENTS[expect][name],
    )
    unmet = [one.text for one in report.criteria if not one.passed]
    assert report.passed == (missed is None), report
    assert missed is None or missed in unmet[0], report


@pytest.mark.slow
def test_a_deepening_that_looks_at_its_clock_only_between_passes_is_late():
    assert not judged(f"{HOMEWORK}/improvements.py::only_between_passes", "deepening").passed


def test_a_search_that_crashes_in_a_real_game_earns_nothing():
    report = judged(f"{HOMEWORK}/improvements.py::expands_a_finished_game", "mcts")
    assert report.share == 0 and "IndexError" in report.findings[0].message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "expect", "setting", "advises"),
    [
        ("searches.py::assumes_alternation", "minimax", "extra_turns", True),
        ("searches.py::fresh_window_at_the_root", "alpha-beta", "root_window", True),
        ("searches.py::one_too_deep", "depth-limited", "exact_depth", False),
        ("improvements.py::flips_each_level", "mcts", "extra_turns", False),
    ],
)
def test_a_convention_of_the_textbook_fails_only_if_the_part_asks(
    function, expect, setting, advises
):
    report = judged(f"{HOMEWORK}/{function}", expect)
    assert report.passed and bool(report.findings) == advises, report
    assert not judged(f"{HOMEWORK}/{function}", expect, **{setting: True}).passed


def test_extra_turns_are_required_in_a_game_that_is_seen_to_have_them():
    from outside.noughts_boxes import noughts_variants

    bot, (boxes,) = f"{HOMEWORK}/searches.py::assumes_alternation", noughts_variants().values()
    assert not judged(bot, "minimax", boxes).passed
    assert judged(bot, "minimax", boxes, extra_turns=False).passed


def test_a_depth_option_is_set_high_enough_when_the_part_is_about_something_else():
    assert judged(f"{HOMEWORK}/searches.py::with_a_small_default_depth", "minimax").passed


@pytest.mark.parametrize("expect", ["minimax", "mcts"])
@pytest.mark.parametrize(
    ("name", "words"), [("misspells_its_helper", "NameError"), ("is_still_blank", "returned None")]
)
def test_a_crash_or_a_blank_is_reported_as_just_that(expect, name, words):
    (finding,) = judged(f"{HOMEWORK}/searches.py::{name}", expect).findings
    assert words in finding.message and not (finding.mistake or finding.hint)
