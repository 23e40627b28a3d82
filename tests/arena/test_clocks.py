import json
import time

import pytest
from playwright.sync_api import expect

import noughts
from driving import cell
from hosting import Server
from noughts.core.time_control import TimeControl
from noughts.grading import rubric


@pytest.mark.parametrize("text", ["60+1", " 60 + 1 ", "60.0+1.0"])
def test_a_clock_is_read(text):
    assert TimeControl.read(text) == (60, 1) and TimeControl.read(5) == (5, 0)


@pytest.mark.parametrize("text", ["0+1", "1+-1", "1:00", "nan", "inf", "1+2+3", "+"])
def test_a_bad_clock_is_refused(text):
    with pytest.raises(noughts.NoughtsError, match="is not a clock"):
        noughts.match("classic", "random", "random", clock=text)


def sleeper(state):
    time.sleep(0.15)
    return state.legal_moves[0]


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [None, 1])
def test_only_an_empty_clock_or_an_explicit_limit_loses(jobs):
    def ending(**times):
        return noughts.match("classic", sleeper, "perfect", 1, jobs=jobs, **times).games[0].ending

    assert ending(clock="0.25+0.2") == "rules"  # although each move overruns its share
    assert ending(clock="0.25") == ending(clock="60", seconds=0.01) == "time"


def test_a_bot_is_told_its_share_and_its_whole_clock_and_the_game_keeps_them(tmp_path):
    told = []

    def careful(state, turn):
        told.append((turn.seconds_left, turn.clock_left))
        return state.legal_moves[0]

    (game,) = noughts.match("classic", careful, "random", 1, clock="60+1").games
    assert [round(whole) for _, whole in told[:3]] == [60, 61, 62] and 1 < told[0][0] < 10
    game.save(tmp_path / "game.json")
    loaded = noughts.load(tmp_path / "game.json")
    assert loaded.clock == "60+1" and len(loaded.reports["seconds"]) == len(game.moves)


@pytest.mark.slow
def test_a_tournament_a_check_and_a_rubric_take_a_clock(tmp_path):
    result = noughts.tournament("classic", [sleeper, "perfect"], tmp_path / "out", clock="0.2")
    assert [game.ending for game in result.games] == ["time"] * 2
    assert json.loads((tmp_path / "out/tournament.json").read_text())["clock"] == "0.2+0"
    assert "game's clock" in str(noughts.check(sleeper, expect="match", games=2, clock="0.2"))
    (tmp_path / "r.toml").write_text('[match]\nclock = "60+1"')
    (part,) = rubric.read(tmp_path / "r.toml").parts
    assert (part.check.clock, part.terms.seconds) == ("60+1", None)


def test_a_person_loses_on_time_and_the_game_is_stored():
    board = noughts.play("classic", "random", clock="0.2", bot_opens=True, inline=True)
    time.sleep(0.25)
    move = {"action": "move", "move": board.state.legal_moves[0]}
    board._handle_custom_msg(move | {"version": board.scene["version"]}, [])
    stored = board._controller.archive.records()
    assert (board.game.ending, board.game.winner, len(board.game.moves)) == ("time", 1, 1)
    assert [record.result for record in stored] == ["loss"]


@pytest.mark.slow
def test_a_room_shows_both_clocks_and_a_flag_falls_by_itself(browser):
    with Server() as server, browser.new_page() as one, browser.new_page() as two:
        reply = one.request.post(f"{server.url}/rooms", form={"clock": "2+0"})
        for page in (one, two):
            page.goto(reply.url)
            expect(page.get_by_role("timer")).to_have_text(["2.0", "2.0"])
        cell(one, "b2").click()
        expect(one.get_by_role("status")).to_contain_text("Player 2 lost to Player 1 on time")
        expect(two.get_by_role("timer")).to_have_text(["2.0", "0.0"])
