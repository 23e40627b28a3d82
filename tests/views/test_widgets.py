"""The widgets that explain a search, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

import noughts
import pictures
from driving import cell, press
from games import VARIANTS, Nim, random_game

TEXTBOOK = "noughts.from_leaves([[3, 12, 8], [2, 4, 6], [14, 5, 2]])"


def test_the_stepper_goes_forward_back_by_slider_and_by_itself(lab):
    widget = lab.run(f"noughts.stepper({TEXTBOOK})")
    sentence = widget.locator(".nx-sentence")
    press(widget, "Forward")
    expect(sentence).to_contain_text("MAX tries a")
    press(widget, "Skip this subtree")
    expect(sentence).to_contain_text("So a is worth 3")
    press(widget, "Back")
    expect(sentence).to_contain_text("a leaf worth 8")
    widget.locator(".widget-readout").fill("8")
    widget.locator(".widget-readout").press("Enter")
    expect(sentence).to_contain_text("so the other 2 moves are skipped")
    expect(widget.locator(".nx-numbers")).to_contain_text("β = 2")
    widget.locator(".widget-play button").first.click()
    expect(sentence).to_contain_text("MAX tries c")


def test_a_subtree_opens_and_closes_on_a_click(lab):
    widget = lab.run("noughts.stepper('classic')")
    press(widget, "Open b2")
    expect(widget.get_by_role("button", name="Open b2 a1")).to_be_visible()
    press(widget, "Close b2")
    expect(widget.get_by_role("button", name="Open b2 a1")).to_have_count(0)


def test_the_pruning_lab_follows_the_board_and_the_controls(lab):
    def nodes(options):
        found = noughts.analyse(noughts.position(moves="b2"), f"alpha-beta:depth=6{options}")
        return f"visits {found.nodes:,} nodes"

    widget = lab.run("noughts.pruning_lab()")
    cell(widget, "b2").click()
    expect(widget.locator(".nx-sentence")).to_contain_text(nodes(""))
    widget.get_by_label("Move order").select_option("heuristic")
    expect(widget.locator(".nx-sentence")).to_contain_text(nodes(",order"))
    widget.get_by_label("Cache").check()
    expect(widget.locator(".nx-sentence")).to_contain_text(nodes(",order,cache"))
    press(widget, "Take back")
    expect(widget.locator("table")).to_contain_text("73,450")


def test_the_explorer_steps_through_the_phases_and_runs_a_thousand(lab):
    widget = lab.run("noughts.mcts_explorer(noughts.position(board='XX./OO./...'))")
    for phase in ("Select", "Expand", "Simulate", "Back up"):
        press(widget, f"Next: {phase.lower()}")
        expect(widget.locator(".nx-sentence")).to_contain_text(f"Simulation 1. {phase}")
    press(widget, "Run 1,000")
    expect(widget.locator(".nx-sentence")).to_contain_text(
        "After 1,001 simulations it would play c1"
    )
    expect(widget).to_contain_text("exact value")


def test_a_comparison_explains_itself_and_its_trees_can_be_closed(lab):
    widget = lab.run(f"noughts.compare({TEXTBOOK}, 'minimax', 'alpha-beta')")
    expect(widget.locator(".nx-sentence")).to_contain_text("They first differ after b")
    widget.get_by_role("button", name="Close a").first.click()
    expect(widget.get_by_role("button", name="Open a")).to_have_count(1)


def test_markup_in_a_bots_name_stays_text(lab):
    code = "def bot(state): return 'a'\nbot.__name__ = 'a<img src=x>b'\n"
    widget = lab.run(code + f"noughts.compare({TEXTBOOK}, bot)")
    expect(widget.locator(".nx-title").first).to_contain_text("a<img src=x>b plays")
    expect(widget.locator(".nx-widget img")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("variant", [*VARIANTS, Nim(7), noughts.from_leaves([[3, [1, 7]], 2])])
def test_every_widget_takes_every_variant_and_falls_back_to_a_picture(variant, tmp_path):
    state = random_game(variant, 0)[0 if not isinstance(variant, str) else -5]
    stepper = noughts.stepper(state, "alpha-beta:depth=2")
    stepper.step = -1
    assert stepper.sentence.startswith("The search is over")
    explorer = noughts.mcts_explorer(state)
    explorer.run(30)
    for _ in range(4):
        explorer.next_phase()
    assert "Simulation 31. Back up" in repr(explorer)
    lab = noughts.pruning_lab(state)
    assert lab.rows[0].minimax == 1 + len(state.legal_moves)
    assert "The search is over" in pictures.words(stepper, tmp_path)
    assert "Simulation 31. Back up" in pictures.words(explorer, tmp_path)
    assert "alpha-beta" in pictures.words(lab, tmp_path)
