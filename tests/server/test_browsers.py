"""The server's pages, in real Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import noughts
from driving import cell, marked, play, press
from hosting import Server

pytestmark = pytest.mark.slow


def phone(browser, url):
    page = browser.new_context(viewport={"width": 360, "height": 740}).new_page()
    page.goto(url)
    expect(page.get_by_role("status")).to_be_visible()
    return page


def test_two_finish_ultimate_while_a_third_watches_through_a_reload_and_a_restart(browser):
    game = noughts.match("ultimate", "alpha-beta:depth=2", "random", games=1).games[0]

    def play_on(start, stop):
        for number in range(start, stop):
            expect(cell(pages[number % 2], game.moves[number])).to_be_enabled()
            play(pages[number % 2], game.moves[number])

    with Server() as server:
        first = phone(browser, server.url)
        first.get_by_label("Game").select_option("ultimate")
        press(first, "Play online")
        expect(first.get_by_text("not here yet")).to_be_visible()
        pages = [
            first,
            *(phone(browser, first.get_by_label("Link").input_value()) for _ in range(2)),
        ]
        first.get_by_label("Your name").fill("<i>Ada")
        first.get_by_label("Your name").press("Enter")
        expect(pages[2].get_by_text("You are watching")).to_be_visible()
        play_on(0, 7)
        pages[1].goto("about:blank")
        expect(first.get_by_text("away")).to_be_visible()
        pages[1].goto(first.url)
        play_on(7, 14)
    expect(first.get_by_text("connection is lost")).to_be_visible()
    with Server(server.port):
        for page in pages:
            expect(page.get_by_text("connection is lost")).to_have_count(0)
        play_on(14, len(game.moves))
        for page in pages:
            expect(page.get_by_role("status")).to_contain_text("X wins: <i>Ada beat Player 2")
            expect(page.get_by_role("button", name="Coach")).to_have_count(0)
        press(first, "Rematch")
        press(pages[1], "Agree")
        expect(marked(pages[2])).to_have_count(0)
        assert Axe().run(first).response["violations"] == []
    for page in pages:
        page.close()


def test_the_front_page_plays_a_bot_on_a_phone_and_keeps_the_game_over_a_reload(browser):
    with Server() as server:
        page = phone(browser, server.url)
        page.get_by_label("Game").select_option("3d")
        press(page, "Against a bot")
        play(page, "2b2")
        expect(marked(page)).to_have_count(2)
        page.reload()
        expect(marked(page)).to_have_count(2)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert Axe().run(page).response["violations"] == []
        page.close()
