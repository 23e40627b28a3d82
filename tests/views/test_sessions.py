"""Widgets in real JupyterLab, through what happens to a notebook in a week."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from driving import KERNEL, Lab, cell, marked, play, press, until

pytestmark = pytest.mark.slow
LOOPING = """import threading
threads = []
def loops(state):
    threads.append(threading.current_thread())
    print("thinking hard")
    while True: pass
noughts.play("classic", loops, bot_opens=True)"""
WIDGETS = [
    "noughts.play('classic', 'person')",
    "noughts.stepper(noughts.from_leaves([[3, 12], [2, 4]]))",
    "noughts.check(lambda state: None, 'classic:size=2,line=2')",
    "print('a plain output')",
]


def test_a_notebook_shows_its_last_pictures_after_a_restart_and_when_reopened(browser, lab_server):
    cells = [*map(nbformat.v4.new_code_cell, ["import noughts", *WIDGETS])]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=KERNEL), lab_server.course / "w.ipynb"
    )
    lab = Lab(browser, lab_server, "lab/workspaces/week/tree/w.ipynb")
    snapshots = lab.page.locator(".nx-snapshot:visible")
    lab.command("notebook:run-all-cells")
    blank = lab.page.locator(".nx-snapshot svg").first.inner_html()
    play(lab.page.locator(".nx-board").first, "b2")
    until(lambda: lab.page.locator(".nx-snapshot svg").first.inner_html() != blank)
    played = lab.page.locator(".nx-snapshot svg").first.inner_html()
    expect(snapshots).to_have_count(0)
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(snapshots).to_have_count(3)
    expect(cell(lab.page, "a1").first).to_be_hidden()
    lab.command("docmanager:save")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.page.close()

    lab = Lab(browser, lab_server, "lab/workspaces/again/tree/w.ipynb")
    snapshots = lab.page.locator(".nx-snapshot:visible")
    expect(snapshots).to_have_count(3)
    assert snapshots.first.locator("svg").inner_html() == played
    seen = lab.page.locator(".jp-Notebook").inner_text()
    assert "run this cell again" in seen and "a plain output" in seen
    assert not re.search("model not found|Loading widget", seen)
    lab.command("notebook:run-all-cells")
    play(lab.page.locator(".nx-board").first, "a1")
    expect(snapshots).to_have_count(0)
    lab.page.close()


@pytest.mark.parametrize("how", ["Stop", "interrupt", "another output"])
def test_a_looping_bot_can_be_stopped(lab, how):
    board = lab.run(LOOPING)
    expect(board.get_by_role("status")).to_contain_text("Thinking")
    until(lambda: lab.ask("len(threads)") == "1")
    if how == "another output":
        lab.run("1")
    else:
        press(board, how) if how == "Stop" else lab.command("notebook:interrupt-kernel")
        expect(board.get_by_role("alert")).to_contain_text("loops was stopped")
        expect(board).to_contain_text("thinking hard")
    until(lambda: lab.ask("threads[0].is_alive()") == "False")


def test_keys_on_the_board_cut_no_cell_and_still_save(lab):
    board = lab.run("noughts.play('classic', 'person')")
    board.locator(".nx-board").click(position={"x": 3, "y": 200})
    lab.page.keyboard.press("x")
    play(board, "b2")
    dirty = "jupyterapp.shell.currentWidget.model.dirty"
    lab.page.wait_for_function(dirty)
    lab.page.keyboard.press("ControlOrMeta+s")
    lab.page.wait_for_function(f"!{dirty}", timeout=10_000)


def test_boards_side_by_side_share_the_room(lab):
    both = lab.run("import ipywidgets\nipywidgets.HBox([noughts.play('classic') for _ in 'ab'])")
    expect(both.locator(".nx-board")).to_have_count(2)
    boxes = [board.bounding_box() for board in both.locator(".nx-board").all()]
    assert all(box["width"] > 400 and box["x"] + box["width"] < 1200 for box in boxes)


def test_an_error_of_the_form_is_in_view_and_a_double_click_deletes_nothing(lab):
    play(board := lab.run("noughts.play('3d', 'person')"), "1a1")
    lab.page.set_viewport_size({"width": 600, "height": 600})
    press(board, "Set up")
    board.get_by_label("Size").fill("99")
    press(board, "Start")
    expect(board.get_by_role("alert")).to_contain_text("99")
    expect(board.get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    press(board, "History")
    press(board, "Replay game 1")
    board.get_by_role("button", name="Delete").dblclick()
    expect(board.get_by_role("button", name="Delete for good?")).to_be_visible()
    lab.ask("noughts.play('misere', 'person')._controller.table.play('b2')")
    expect(board).to_contain_text("2 games")


def test_what_a_screen_reader_is_told_of_a_game(lab):
    board = lab.run("noughts.play('classic', lambda state: state.legal_moves[0])")
    status = board.get_by_role("status")
    expect(status).to_have_text("Your turn (X).")
    status.evaluate(
        """node => new MutationObserver(() => (window.said ??= []).push(node.textContent))
            .observe(node, { childList: true })"""
    )
    play(board, "b2")
    expect(marked(board)).to_have_count(2)
    first, second = lab.page.evaluate("window.said")
    assert first.startswith("You played b2.") and second.endswith("played a1. Your turn (X).")
    expect(board.get_by_role("group", name="Board")).to_match_aria_snapshot("""
        - group "Board":
          - button "a1, O, last move" [disabled]
          - button "b1, empty"
          - button "b2, X" [disabled]
    """)
