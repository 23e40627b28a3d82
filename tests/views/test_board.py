"""The board, in real JupyterLab."""

import re

import psutil
import pytest
from playwright.sync_api import expect

import noughts
from driving import Lab, cell, marked, play, press
from games import VARIANTS

pytestmark = pytest.mark.slow


def test_the_first_lesson_runs_and_its_bot_replies_to_a_click(browser, lab_server):
    lab = Lab(browser, lab_server, "lab/tree/01-play.ipynb")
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


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_of_each_variant_is_finished_by_mouse(lab, variant):
    game = noughts.match(variant, "line-count", "random", games=1).games[0]
    board = lab.run(f"noughts.play({variant!r}, 'person')")
    play(board, " ".join(game.moves))
    expect(board.get_by_role("status")).to_contain_text(
        re.compile(f"Player {game.winner} (beat|wins against)")
    )
    expect(board.locator(".nx-player b").nth(game.winner - 1)).to_have_text("1")
    expect(board.locator(".nx-strike path, .nx-through")).to_have_count(1)


def test_a_game_is_finished_by_keyboard_alone(lab):
    board = lab.run("noughts.play('wild', 'person')")
    board.get_by_role("button", name="Rules").focus()
    for keys, move in [
        ("Tab Tab Tab Tab Tab Enter", "a1=X"),
        ("ArrowRight ArrowDown o", "b2=O"),
        ("End ArrowLeft o", "b3=O"),
        ("ArrowUp ArrowUp o", "b1=O"),
    ]:
        for key in keys.split():
            lab.page.keyboard.press(key)
        expect(board.get_by_role("status")).to_contain_text(f"played {move}")
    expect(board.get_by_role("status")).to_contain_text("Player 2 wins")


GATED = """
import threading
gate, asked = threading.Event(), []
def gated(state):
    asked.append(threading.current_thread())
    while not gate.wait(0.01): pass
    return state.legal_moves[0]
(board := noughts.play('classic', gated))
"""


def test_clicks_while_the_bot_thinks_or_on_a_taken_cell_change_nothing(lab):
    board = lab.run(GATED)
    cell(board, "b2").dblclick()
    expect(board.get_by_role("status")).to_contain_text("Thinking")
    cell(board, "c3").click(force=True)
    assert lab.ask("board.game.moves") == "['b2']"  # and the kernel answers meanwhile
    lab.ask("gate.set()")
    expect(marked(board)).to_have_count(2)
    cell(board, "a1").click(force=True)
    play(board, "c3")
    expect(marked(board)).to_have_count(4)
    assert lab.ask("board.game.moves") == "['b2', 'a1', 'c3', 'b1']"


@pytest.mark.parametrize("action", ["Undo", "Restart"])
def test_a_pending_reply_is_discarded_and_its_bot_is_stopped(lab, action):
    board = lab.run(GATED)
    play(board, "b2")
    while lab.ask("len(asked)") == "0":  # each round trip to the kernel is a wait
        pass
    press(board, action)
    expect(marked(board)).to_have_count(0)
    assert lab.ask("asked[0].join(10) or (asked[0].is_alive(), board.game.moves)") == "(False, [])"


def test_a_bots_exception_shows_under_the_board_and_the_game_is_kept(lab):
    code = "faults = [0, 1]\ndef shaky(state): return state.legal_moves[0 // faults.pop(0)]\n"
    board = lab.run(code + "noughts.play('classic', shaky, inline=True)")
    play(board, "b2")
    expect(board.get_by_role("alert")).to_contain_text("shaky raised ZeroDivisionError")
    press(board, "Ask again")
    expect(marked(board)).to_have_count(2)


def test_two_bots_pause_step_and_play_on(lab):
    # Each bot waits for a ticket, so that no move can land between a press and its check.
    board = lab.run(
        "import threading\ntickets, asked = threading.Semaphore(0), []\n"
        "def bot(state):\n    asked.append(tickets.acquire())\n"
        "    return noughts.make_bot('perfect')(state)\n"
        "(board := noughts.play('classic', bot, bot))"
    )
    expect(board.get_by_role("status")).to_contain_text("Thinking")
    press(board, "Pause")
    lab.ask("tickets.release(9)")
    expect(marked(board)).to_have_count(1)
    press(board, "Step")
    expect(marked(board)).to_have_count(2)
    assert lab.ask("len(asked)") == "2"
    press(board, "Play")
    expect(board.get_by_role("status")).to_contain_text("draw")


def test_the_form_offers_a_bot_from_a_cell_and_its_choices_persist(lab):
    board = lab.run("@noughts.bot\ndef last(state): return state.legal_moves[-1]\nnoughts.play()")
    press(board, "Set up")
    board.get_by_label("Variant").select_option("misere")
    board.get_by_label("Size").fill("4")
    board.get_by_label("Side A's name").fill("<b>Zoë")
    board.get_by_label("Side B", exact=True).select_option("last")
    board.get_by_label("Who opens").select_option("b")
    board.get_by_label("Who has X").select_option("a")
    board.get_by_label("Theme").select_option("chalk")
    board.get_by_label("Sound").select_option("on")
    press(board, "Start")
    expect(board.get_by_role("status")).to_have_text("last played d4. <b>Zoë's turn (X).")
    board = lab.run("noughts.play()")
    expect(board.get_by_role("button", name="d4, O")).to_be_visible()
    expect(board.locator(".nx-board")).to_have_attribute("data-theme", "chalk")


def test_the_cube_turns_and_takes_clicks(lab):
    board = lab.run("noughts.play('3d', 'person')")
    tile = board.locator("[data-spot='2b3']")
    before = tile.get_attribute("points")
    tile.drag_to(board.locator("[data-spot='2c3']"))
    assert tile.get_attribute("points") != before
    tile.click()
    expect(marked(board)).to_have_count(1)
    expect(board.get_by_role("button", name="2b3, X")).to_be_visible()


def test_the_coach_advises_reviews_and_leads_to_the_tree(lab):
    board = lab.run("noughts.play('classic', 'person')")
    press(board, "Coach")
    play(board, "b2")
    expect(board.get_by_role("button", name="b1, empty, loss in 6")).to_be_visible()
    play(board, "b1 a1 c3 a3 a2 c1")
    expect(board).to_contain_text("Move 2: Player 2 played b1, which turned a draw into a loss")
    press(board, "Go back to it")
    expect(marked(board)).to_have_count(1)
    press(board, "Search tree")
    press(board, "Close the root")
    expect(board.get_by_role("button", name="Open the root")).to_be_visible()


def test_a_game_is_resumed_after_the_kernel_is_killed(lab):
    play(board := lab.run("noughts.play('classic', 'hard')"), "a1")
    expect(marked(board)).to_have_count(2)
    kernel = psutil.Process(int(lab.ask("__import__('os').getpid()")))
    kernel.kill()
    lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    lab.wait_until_idle()
    board = lab.run("import noughts, games\nnoughts.play()")
    press(board, "Resume")
    play(board, "b1")
    expect(board.get_by_role("status")).to_contain_text("hard played c1")


def test_history_filters_replays_plays_on_and_deletes(lab):
    play(lab.run("noughts.play('classic', 'person')"), "a1 a2 b1 b2 c1")
    play(lab.run("noughts.play('misere', 'person')"), "b2")
    board = lab.run("noughts.play()")
    press(board, "History")
    board.get_by_label("Variant").select_option("classic")
    expect(board.get_by_role("button", name="Replay game")).to_have_count(1)
    press(board, "Replay game 1")
    board.get_by_role("slider").fill("2")
    expect(marked(board.get_by_role("group", name="Replay"))).to_have_count(2)
    press(board, "Play on from here")
    expect(board.get_by_role("slider")).to_have_count(0)
    play(board, "c3")
    press(board, "History")
    expect(board).to_contain_text("3 games")
    press(board, "Replay game 1")
    press(board, "Delete")
    press(board, "Delete for good?")
    expect(board).to_contain_text("2 games")


def test_a_game_saves_and_loads_by_button(lab, tmp_path):
    play(board := lab.run("noughts.play('wild', 'person')"), "b2=O a1=X")
    with lab.page.expect_download() as download:
        press(board, "Save")
    download.value.save_as(path := tmp_path / "game.json")
    assert noughts.load(path).moves == ["b2=O", "a1=X"]
    board = lab.run("noughts.play()")
    board.locator("input[type=file]").set_input_files(path)
    expect(board.get_by_role("button", name="b2, O")).to_be_visible()
    for content, cause in [("{", "not JSON"), (" " * 2_000_000, "too large")]:
        path.write_text(content)
        board.locator("input[type=file]").set_input_files(path)
        expect(board.get_by_role("alert")).to_contain_text(cause)
    expect(marked(board)).to_have_count(2)


def test_the_coach_is_remembered_but_gives_away_no_position_that_was_set(lab):
    press(lab.run("noughts.play()"), "Coach")
    for call, pressed in [("noughts.play()", "true"), ("noughts.play('misere')", "false")]:
        coach = lab.run(call).get_by_role("button", name="Coach")
        expect(coach).to_have_attribute("aria-pressed", pressed)
