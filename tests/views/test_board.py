"""The board, in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from jupyter import Lab, cell


def marked(board):
    return board.get_by_role("button", name=re.compile(r"^\w+, [XO]"))


def test_the_first_lesson_runs_and_its_bot_replies_to_a_click(browser, lab_server):
    lab = Lab(browser, lab_server)
    lab.command("notebook:run-all-cells")
    board = lab.page.locator(".nx-board").first
    cell(board, "b2").click()
    expect(board.get_by_role("button", name="b2, X")).to_be_visible()
    expect(board.get_by_role("button", name=re.compile(r"^\w+, O"))).to_have_count(1)
    expect(lab.page.locator(".jp-Notebook")).not_to_contain_text("Traceback")
    lab.page.close()


@pytest.mark.parametrize(
    ("variant", "name"),
    [("misere", "b2"), ("wild", "a1"), ("wild-misere", "c3"), ("3d", "2b3"), ("ultimate", "e5")],
)
def test_every_variant_takes_a_click_and_gets_a_reply(lab, variant, name):
    board = lab.run(f"noughts.play({variant!r}, 'easy')")
    cell(board, name).click()
    expect(marked(board)).to_have_count(2)
    expect(board.get_by_role("status")).to_contain_text("easy played")


def test_a_game_without_a_layout_has_a_button_for_each_move(lab):
    board = lab.run("noughts.play(games.Nim(7), 'perfect')")
    board.get_by_role("button", name="2", exact=True).click()
    expect(board.locator("pre")).to_contain_text("stones=4")


def test_a_win_is_announced_and_scored(lab):
    board = lab.run("noughts.play('classic', 'person')")
    for name in ["a1", "a2", "b1", "b2", "c1"]:
        cell(board, name).click()
        expect(board.get_by_role("status")).to_contain_text(f"played {name}")
    expect(board.get_by_role("status")).to_contain_text("X wins")
    expect(board.locator(".nx-player b")).to_have_text(["1", "0"])
