"""The board's controller, with no page."""

import sys
import threading
from types import SimpleNamespace

import pytest

import noughts
from classroom import FIRST, LAST
from driving import until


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
