"""The board's controller, with no page."""

import sys
import threading
import time
from types import SimpleNamespace

import pytest

import noughts
from classroom import FIRST, LAST
from driving import until
from noughts.archive.store import Archive


def board(*arguments, **options):
    widget = noughts.play(*arguments, **options)

    def send(action, **details):
        widget._controller.handle({"action": action, "version": widget.scene["version"]} | details)
        return widget.scene

    return widget, send


def forever():
    while True:
        try:  # noqa: SIM105
            sum(range(1000))
        except Exception:
            pass


class SlowToMake:
    def __init__(self):
        forever()

    def __call__(self, state):
        return state.legal_moves[0]


@pytest.mark.parametrize("bot", [lambda state: forever(), SlowToMake])
@pytest.mark.parametrize("how", ["time", "stop"])
def test_a_looping_bot_is_reported_and_its_thread_ends(monkeypatch, bot, how):
    monkeypatch.setattr("noughts.board.scheduler.LIMIT", 0.2 if how == "time" else 99)
    monkeypatch.setattr("noughts.board.jobs.GRACE", 0.05)
    before = set(threading.enumerate())
    widget, send = board("classic", bot, bot_opens=True)
    if how == "stop":
        until(lambda: any(f.f_code.co_name == "forever" for f in sys._current_frames().values()))
        send("stop")
    until(lambda: widget.scene["stuck"] and set(threading.enumerate()) <= before)
    assert ("in forever" if how == "time" else "was stopped") in widget.scene["error"]


def test_what_a_bot_prints_is_shown_and_nobody_elses(capsys):
    def bot(state):
        print("mine")
        (other := threading.Thread(target=print, args=["a cell's"])).start()
        other.join()
        return state.legal_moves[0]

    widget, _ = board("classic", bot, bot_opens=True, inline=True)
    assert (widget.scene["printed"], capsys.readouterr().out) == ("mine\n", "a cell's\n")


@pytest.mark.parametrize("action", ["step", "restart"])
@pytest.mark.parametrize("kept", ["in a cell", "registered", "in a file"])
def test_a_mended_bot_is_the_one_that_is_asked(monkeypatch, tmp_path, action, kept):
    def define(source):
        (tmp_path / "bot.py").write_text(source)
        exec(source, names := {"__name__": "__main__"})
        monkeypatch.setattr(sys.modules["__main__"], "MyBot", names["MyBot"], raising=False)
        if kept == "registered":
            return noughts.bot(names["MyBot"]).__name__
        return names["MyBot"] if kept == "in a cell" else tmp_path / "bot.py"

    widget, send = board("classic", define(FIRST.replace("0", "99")), bot_opens=True, inline=True)
    assert "IndexError" in widget.scene["error"]
    define(LAST)
    assert send(action)["game"]["moves"] == ["c3"]


def test_going_back_to_a_bots_mistake_waits_there():
    _, send = board("classic", lambda state: state.legal_moves[0], inline=True)
    send("move", move="b2")
    scene = send("back", moves=1)
    assert scene["held"] and scene["game"]["moves"] == ["b2"]
    assert send("step")["game"]["moves"] == ["b2", "a1"]


def test_resume_is_offered_for_each_variant_and_outlasts_the_bots_opening():
    for variant in ("classic", "misere"):
        board(variant, "person")[1]("move", move="b2")
    widget, send = board("classic", "easy", bot_opens=True, inline=True)
    assert widget.game.moves and widget.scene["resume"]["variant"] == "classic"
    assert send("new", choices={"variant": "misere"})["resume"]["variant"] == "misere"


def test_an_open_history_follows_the_archive():
    _, send = board("classic", "person")
    assert send("panel", name="history")["history"]["total"] == 0
    board("misere", "person")[1]("move", move="b2")
    assert send("poll")["history"]["total"] == 1


def test_colab_is_given_the_metadata_that_it_needs(monkeypatch):
    url = SimpleNamespace(_installed_url="manager.js")
    output = SimpleNamespace(enable_custom_widget_manager=lambda: None, _widgets=url)
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(output=output))
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    game = noughts.play("classic", "easy", bot_opens=True)
    assert game.game.moves  # it thinks in the kernel's own thread there
    tree = noughts.from_leaves([[1, 2], [0, 4]])
    for shown in (game, noughts.stepper(tree), noughts.compare(tree, "minimax")):
        data, metadata = shown._repr_mimebundle_()
        view = "application/vnd.jupyter.widget-view+json"
        assert metadata[view]["colab"]["custom_widget_manager"] == {"url": "manager.js"}
        assert {view, "image/png"} <= data.keys() and "image/png" in metadata


@pytest.mark.slow
@pytest.mark.parametrize("inline", [True, False])
def test_a_sleeping_bot_is_given_up_and_a_restart_restores_the_limit(monkeypatch, inline):
    monkeypatch.setattr("noughts.board.scheduler.LIMIT", 0.125)
    widget, send = board("classic", lambda state: time.sleep(30), bot_opens=True, inline=inline)
    for action, next_limit in [("poll", 0.5), ("step", 2.0), ("restart", 0.5)]:
        send(action)
        until(lambda: widget.scene["stuck"], 20)
        assert f"allows it {next_limit} s" in widget.scene["error"]
    assert not noughts.trace("classic", lambda state: state.legal_moves[0], limit=2).error


def test_another_board_resumes_a_game_against_an_undecorated_bot():
    def last(state):
        return state.legal_moves[-1]

    board("classic", last, inline=True)[1]("move", move="b2")
    widget, send = board("classic", "easy", inline=True)
    send("resume", id=widget.scene["resume"]["id"])
    send("move", move="a1")
    (record,) = Archive().records()
    assert (record.opponent, record.fields["moves"]) == ("last", ["b2", "c3", "a1", "b3"])


def test_who_has_x_makes_no_other_variant():
    for x in "ab":
        _, send = board("misere", "person")
        send("new", choices={"variant": "classic", "b": "person", "x": x})
        send("move", move="b2")
    assert board("classic", "person")[0].scene["resume"]["variant"] == "classic:first=O"
    assert [(line.variant, line.unfinished) for line in Archive().statistics()] == [("classic", 2)]


def test_the_offer_to_resume_follows_a_game_that_another_board_plays():
    _, play = board("classic", "person")
    play("move", move="a1")
    _, send = board("classic", "person")
    play("move", move="a2")
    assert send("poll")["resume"]["moves"] == 2
    for move in ("b1", "b2", "c1"):
        play("move", move=move)
    assert send("poll")["resume"] is None


def test_chances_moves_are_not_counted():
    widget, send = board("slippery", "person", seed=1, inline=True)
    made = 0
    while not widget.state.is_over:
        send("move", move=widget.state.legal_moves[0])
        made += 1
    assert len(widget.game.moves) > made and f"after {made} moves" in str(widget.game)
    (row,) = send("panel", name="history")["history"]["rows"]
    caption = send("replay", id=row["id"])["history"]["replay"]["caption"]
    assert row["moves"] == made and caption.startswith(f"Move {made} of {made}")


def test_the_tree_beside_a_board_shows_that_a_losing_move_loses():
    _, send = board(noughts.position("classic", moves="b2"), "person", inline=True)
    markup = send("tree")["tree"]["markup"]
    assert markup.count("loss in") >= 4  # only the four corners hold the draw
