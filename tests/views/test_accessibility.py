"""Every board, in real JupyterLab: axe, a phone's width, and no use of the network."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from driving import play, press
from games import VARIANTS

pytestmark = pytest.mark.slow


def assert_accessible(lab):
    found = Axe().run(lab.page, context=".nx-board").response["violations"]
    assert [
        (one["id"], one["nodes"][0]["failureSummary"], one["nodes"][0]["html"]) for one in found
    ] == []


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_no_violation_on_any_board_and_each_fits_a_phone(lab, theme):
    lab.theme(theme)
    lab.page.set_viewport_size({"width": 360, "height": 1400})
    requests = []
    lab.page.on("request", lambda request: requests.append(request.url))
    for variant in [*map(repr, VARIANTS), "games.Nim(7)"]:
        board = lab.run(f"noughts.play(games.random_game({variant}, 1)[2], 'person')")
        press(board, "Coach")
        expect(board).to_contain_text("Where each move leads")
        assert_accessible(lab)
        assert board.locator(".nx-board").evaluate(
            "board => board.scrollWidth <= board.clientWidth"
        )
    assert [url for url in requests if "//localhost:" not in url and url.startswith("http")] == []


def test_axe_finds_no_violation_in_any_panel_or_theme(lab):
    board = lab.run("noughts.play('classic', 'person')")
    play(board, "b2 b1")
    for name in ("Coach", "Rules", "Set up", "Search tree"):
        press(board, name)
    expect(board.get_by_role("button", name="Close the root")).to_be_visible()
    for theme in ("chalk", "paper", "contrast", "plain"):
        board.get_by_label("Theme").select_option(theme)
        expect(board.locator(".nx-board")).to_have_attribute("data-theme", theme)
        assert_accessible(lab)
    press(board, "History")
    press(board, "Replay game 1")
    expect(board.get_by_role("slider")).to_be_visible()
    assert_accessible(lab)


def test_nothing_is_animated_when_the_reader_asks_for_less_motion(lab):
    board = lab.run("noughts.play('classic', 'person')")
    play(board, "a1 a2 b1 b2 c1")
    for motion, animation in [("reduce", "none"), ("no-preference", "nx-draw")]:
        lab.page.emulate_media(reduced_motion=motion)
        expect(board.locator(".nx-strike path")).to_have_css("animation-name", animation)
