"""Alpha-beta worked by hand, and the first wrong step in it."""

from copy import deepcopy

import pytest
from playwright.sync_api import expect

import noughts
from noughts.exams.marking import Working

BOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
RIGHT = {
    "a": {"value": "3", "beta": "3"},
    "b": {"value": "2", "alpha": "3", "beta": "2"},
    "c": {"value": "2", "alpha": "3", "beta": "2"},
    "root": {"value": "3", "alpha": "3"},
}


def remark(node="a", struck=("bb", "bc"), **typed):
    entries = deepcopy(RIGHT)
    entries[node] |= typed
    return Working(noughts.trace(noughts.from_leaves(BOOK)), entries, struck).first_remark()


@pytest.mark.parametrize(
    "typed",
    [
        {},
        {"value": "≤ 2"},
        {"value": "<=2", "beta": "inf"},
        {"value": "3", "beta": "3"},
        {"beta": "∞"},
    ],
)
def test_every_textbooks_way_of_writing_a_cutoff_is_right(typed):
    assert remark("b", **typed) is None


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ({"value": "12"}, ("a", "value"), "takes the smallest: 3"),
        ({"node": "b", "value": ">=2"}, ("b", "value"), "may be less than 2"),
        ({"alpha": "3"}, ("a", "alpha"), "only MAX changes α"),
        ({"beta": ""}, ("a", "beta"), "falls to 3"),
        ({"value": "three"}, ("a", "value"), "not a number"),
        ({"node": "c", "alpha": "-oo"}, ("c", "alpha"), "comes down from above as 3"),
        ({"struck": ["bb"]}, ("bc", "branch"), "MAX has 3 elsewhere"),
        ({"struck": ["bb", "bc", "cc"]}, ("cc", "branch"), "α is 3 and β is 5"),
        ({"node": "root", "value": "9", "struck": ["ac"]}, ("ac", "branch"), "is searched"),
    ],
)
def test_the_first_wrong_step_is_explained(change, place, words):
    found = remark(**change)
    assert (found.node, found.field) == place and words in found.text and found.is_wrong


def test_a_step_that_is_still_to_do_is_not_given_away():
    found = remark("b", struck=[], value="")
    assert (found.text, found.is_wrong) == ("Right so far. Next, what is b worth?", False)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"bb": {"value": "9"}}, "Strike out bb"),
        ({"ab": {"value": "<=7", "alpha": "7", "beta": "6"}}, "≤ is the wrong sign"),
        ({}, "what is b worth"),
    ],
)
def test_work_in_a_pruned_branch_and_a_bound_the_wrong_way_are_wrong(more, words):
    search = noughts.trace(noughts.from_leaves([[[5, 6], [7, 4]], [[3, 2], [9, 8]]]))
    entries = {
        "aa": {"value": "6", "alpha": "6"},
        "ab": {"value": "≥ 7", "alpha": "7", "beta": "6"},
        "a": {"value": "6", "beta": "6"},
        "ba": {"value": "3", "alpha": "6"},
    }
    assert words in Working(search, entries | more, ["abb"]).first_remark().text


def test_it_is_worked_by_keyboard_alone(lab):
    output, keys = lab.run(f"noughts.practice({BOOK})"), lab.page.keyboard
    output.get_by_label("Strike out a", exact=True).focus()
    for key in "Tab", "Tab", "Tab", "Tab", "3", "Tab", "Tab", "3", "Enter":
        keys.press(key)
    expect(output.get_by_role("status")).to_contain_text("what is b worth?")
    expect(output.get_by_label("value of b")).to_be_focused()
    keys.type("2\n")
    expect(output.get_by_label("Strike out bb")).to_be_focused()
    for key in "Space", "Tab", "Space":
        keys.press(key)
    for node, fields in RIGHT.items():
        for field, text in fields.items():
            output.get_by_label(f"{field} of {node}", exact=True).fill(text)
    keys.press("Enter")
    expect(output.get_by_role("status")).to_contain_text("All right. MAX plays a.")
    output.get_by_label("value of a", exact=True).fill("4")
    expect(output.get_by_role("status")).to_have_text("")
    expect(output.locator(".nx-snapshot")).to_contain_text("v: 4")  # what a reopened notebook shows
