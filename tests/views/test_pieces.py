"""Pieces that move, legal cells and named sides, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

import noughts
from driving import cell
from games import Hops
from hosting import Server
from noughts.arena import commentary
from noughts.arena.table import Seat, Table
from noughts.board import scene
from noughts.core.walks import along
from noughts.loading.variants import set_up
from noughts.views import assets

SLIDING = noughts.position("morris", moves="a1 b1 c2 a2 a3 c3")
PAGE = """<style>{}</style><div id="here" style="width: 400px"></div><script type="module">
const widget = await import(URL.createObjectURL(new Blob([{}], {{type: "text/javascript"}})));
window.moves = [];
const model = {{get: () => ({}), on() {{}}, off() {{}}, send: (sent) => moves.push(sent.move)}};
widget.default.render({{model, el: document.querySelector("#here")}});
</script>"""


@pytest.fixture
def show(browser):
    """Show a position in the smallest widget, which only reports the moves made in it."""
    with browser.new_page(has_touch=True) as page:

        def draw(opening, *moves):
            position = scene.of_position(along(opening, moves), moves)
            script, styles = assets.script("picker.js"), assets.styles(*assets.POSITION_STYLES)
            page.set_content(PAGE.format(styles, json.dumps(script), json.dumps(position)))
            return page

        yield draw


def centre(page, name):
    box = cell(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_two_clicks_move_a_piece_and_the_first_shows_where_it_may_go(show):
    page = show(SLIDING)
    expect(page.locator(".nx-moves")).to_be_hidden()
    cell(page, "a1").click()
    cell(page, "c2").click()  # another piece, in place of the first
    expect(page.get_by_role("button", name="legal move")).to_have_count(2)
    expect(page.locator("[aria-live]")).to_have_text("Picked c2. Now choose c1, b2.")
    cell(page, "c1").tap()
    assert page.evaluate("moves") == ["c2-c1"]


def test_a_piece_is_dragged_by_a_mouse_or_a_finger_and_only_to_a_legal_cell(show):
    page = show(SLIDING)
    cell(page, "a1").drag_to(cell(page, "c1"), force=True)
    cell(page, "a1").drag_to(cell(page, "b2"), force=True)
    touch = page.context.new_cdp_session(page)
    steps = {"touchStart": [centre(page, "a3")], "touchMove": [centre(page, "b3")], "touchEnd": []}
    for kind, points in steps.items():
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function("moves.length == 2")
    assert page.evaluate("moves") == ["a1-b2", "a3-b3"]


def test_a_piece_moves_by_keyboard_and_escape_puts_it_back(show):
    page = show(SLIDING)
    cell(page, "a3").focus()
    keys = "Enter Escape ArrowRight Enter ArrowLeft Enter ArrowRight Enter"
    for key in keys.split():
        page.keyboard.press(key)
    assert page.evaluate("moves") == ["a3-b3"]


def test_a_declared_route_may_go_on_or_end_in_a_choice(show):
    page = show(Hops())
    for name in ("a1", "c1", "e1", "a1", "c1"):
        cell(page, name).click()
    page.get_by_role("button", name="crown").click()
    assert page.evaluate("moves") == ["hop twice", "crown"]


def test_a_screen_reader_is_told_what_the_last_move_did(show):
    page = show(Hops(), "hop")
    labels = page.locator(".nx-cell").evaluate_all("cells => cells.map((one) => one.ariaLabel)")
    assert labels == [
        "a1, empty, last move, moved from here",
        "b1, empty, last move, was Blue",
        "c1, Red, last move",
        "d1, Blue",
        "e1, empty",
        "f1, blocked",
    ]


@pytest.mark.slow
def test_a_room_plays_morris(browser):
    with Server() as server, browser.new_page() as one, browser.new_page() as two:
        reply = one.request.post(f"{server.url}/rooms", form={"variant": "morris"})
        for page in (one, two):
            page.goto(reply.url)
            expect(cell(page, "a1")).to_be_visible()
        for page, name in zip([one, two] * 3, ["a1", "b1", "c2", "a2", "a3", "c3"], strict=True):
            cell(page, name).click()
        expect(cell(one, "a1")).to_have_accessible_name("a1, X, can move")
        cell(one, "a1").drag_to(cell(one, "b2"), force=True)
        expect(cell(two, "a1")).to_have_accessible_name("a1, empty, last move, moved from here")


def test_the_text_names_the_sides_and_what_was_captured():
    assert str(Hops()).endswith("X is Red, and O is Blue.\nRed to move")
    table = Table(set_up(Hops), [Seat("Ann"), Seat("Bo")])
    assert commentary.situation(table) == "Ann's turn (Red)."
    table.play("hop twice")
    assert commentary.last_move(table) == "Ann played hop twice, capturing b1 d1."
