"""A tournament's page, opened from disk in real Chromium."""

import csv

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import noughts
from classroom import DICE, zipped
from driving import cell, marked, press
from games import nim

COLUMNS = "rank name games wins draws losses forfeits points elo elo_low elo_high"


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["wild", "ultimate", nim])
def test_the_page_replays_any_game_and_keeps_names_as_text(browser, tmp_path, variant):
    files = {"=<img src=x>_1_1_a.py": DICE, "bo_2_2_a.py": "def f(s): 1 / 0", "cy_3_3_a.py": "("}
    (tmp_path / "all.zip").write_bytes(zipped(files))
    result = noughts.tournament(variant, [tmp_path / "all.zip", "random"], tmp_path / "out")
    rows = list(csv.DictReader((tmp_path / "out" / "standings.csv").open(encoding="utf-8")))
    assert list(rows[0]) == COLUMNS.split() and "'=<img src=x>" in [row["name"] for row in rows]

    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "out" / "index.html").as_uri())
    expect(page.locator("main")).to_contain_text("bo raised ZeroDivisionError")
    expect(page.locator("main")).to_contain_text("cy: It failed to load")
    page.get_by_label("Entry").select_option(label="=<img src=x>")
    page.get_by_label("Opponent").select_option(label="random")
    press(page, "Back")
    game = next(game for game in result.games if game.players == ["=<img src=x>", "random"])
    if variant is nim:
        expect(page.locator(".nx-text")).to_have_text(repr(game.states[-2]))
    else:
        taken = {name: mark for name, mark in game.states[-2].cells.items() if mark}
        expect(marked(page)).to_have_count(len(taken))
        assert all(
            cell(page, n).get_attribute("aria-label").startswith(f"{n}, {m}")
            for n, m in taken.items()
        )
    assert len(requests) == 1 and Axe().run(page).response["violations"] == []
    page.close()


def test_a_replay_plays_itself_in_full_screen(browser, tmp_path):
    game = noughts.tournament("classic", ["random", "rule-based"], tmp_path).games[0]
    page = browser.new_page()
    page.clock.install()
    page.goto((tmp_path / "index.html").as_uri())
    press(page, "Full screen")
    expect(page.locator("#replay:fullscreen")).to_contain_text("Pause")
    page.clock.run_for(10_000)
    expect(marked(page)).to_have_count(len(game.moves))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.close()


@pytest.mark.slow
def test_a_page_left_open_follows_the_tournament_to_its_end(browser, tmp_path):
    page = browser.new_page()

    def open_it(done, total):
        if done == 1:
            page.goto((tmp_path / "index.html").as_uri())
            expect(page.locator("main")).to_contain_text("of 2 games")

    noughts.tournament("classic", ["random", "rule-based"], tmp_path, on_progress=open_it)
    expect(page.locator("#replay")).to_contain_text("Forward", timeout=20_000)
    page.close()
