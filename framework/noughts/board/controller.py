"""Connects a table to a page: handles the page's messages, and publishes the scene to draw."""

import base64
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any, cast

from noughts.archive import files
from noughts.archive.store import Archive, Filter, Record
from noughts.arena import seating
from noughts.arena.table import Table
from noughts.board import history, scene
from noughts.board.scene import PREFERENCES
from noughts.board.scene_fields import Preferences, Scene, TreePicture
from noughts.board.scheduler import Backend, JobScheduler, TreeWanted
from noughts.board.setup_form import Choices, Menu
from noughts.core.errors import NoughtsError, explained
from noughts.core.game import Game
from noughts.core.optional import has_kernels
from noughts.core.state import State
from noughts.core.time_control import TimeControl
from noughts.plugins.built_in import COMPILED
from noughts.plugins.specs import split
from noughts.system.capabilities import has_numba

Message = Mapping[str, Any]
MOST_CLICKS = 60  # a tree is redrawn by replaying all its clicks


class BoardController:
    """Handles a page's messages. A message names an action, and `on_<action>` carries it out.

    With `inline`, slow work is done in the caller's thread.
    """

    table: Table  # set by `seat`

    def __init__(
        self,
        archive: Archive,
        backend: Backend,
        menu: Menu | None = None,
        inline: bool = False,
    ) -> None:
        self.archive, self.menu = archive, menu or Menu()
        self.publish: Callable[[Scene], None] = lambda _: None  # replaced when a page connects
        self._scheduler, self._inline = JobScheduler(backend, self.refresh), inline
        self._preferences: dict[str, Any] = dict(PREFERENCES)
        # Start with the coach off, since it would give away the answer to a lesson's position.
        self._preferences |= _preferences_in(archive.setting("preferences")) | {"coach": False}
        self._panel = ""  # "setup", "history" or none
        self._stored: history.HistoryPanel | None = None
        self._offering: str | None = None  # the variant whose last game is offered; "" for any
        self._offered: Record | None = None
        self._tree: TreeWanted | None = None
        self._remark = self._error = ""

    def seat(self, table: Table, choices: Choices | None = None, remark: str = "") -> None:
        self.table, self._choices, self._remark = table, choices or Choices.of_table(table), remark
        self._offering = None
        self._scheduler.begin_game()
        self.menu.include(table)

    def seat_as_last_time(self) -> None:
        self._preferences |= _preferences_in(self.archive.setting("preferences"))
        for choices in (Choices.of_form(self.archive.setting("choices")), Choices()):
            with suppress(NoughtsError):  # the bot may have been defined in an earlier session
                self._seat_by(choices)
                break

    def _seat_by(self, choices: Choices) -> None:
        setup, opener = self.menu.start(choices)
        seats, control = self.menu.seats(choices), TimeControl.read(choices.clock)
        self.seat(Table(setup, seats, opener, archive=self.archive, control=control), choices)

    def play_on(self, source: Game | Record, moves: int | None = None) -> None:
        find = self.menu.bot if isinstance(source, Record) else self.menu.bot_of_a_file
        table, remark = seating.play_on(source, self.archive, moves, find)
        self.seat(table, remark=remark)
        self._panel = ""

    def offer_to_resume(self, any_variant: bool) -> None:
        if not self.table.can_undo:  # or else the table is already continuing a game
            self._offering = "" if any_variant else self.table.setup.spec

    def _game_to_offer(self) -> Record | None:
        if self._offering is None or self.table.can_undo:
            return None
        return self.archive.unfinished(self._offering or None)

    def refresh(self) -> None:
        """Publish the current scene, then start any background jobs that it needs."""
        with self._scheduler.lock:
            if self._tree and self._tree.state != self._in_view():
                self._tree = TreeWanted(self._in_view(), ())
            jobs = self._scheduler.update(self.table, bool(self._preferences["coach"]), self._tree)
            self.publish(self.scene())
        for job in jobs:
            job.start(self._inline)

    def handle(self, message: Message) -> None:
        if message.get("action") == "poll":  # the page polls by itself, so keep any error
            return self._follow_archive()
        with self._scheduler.lock:
            action, version = message.get("action"), self.table.version
            if action in ("move", "step") and message.get("version") != version:
                return None  # the message is for an earlier position
            self._error = self._scheduler.error = ""
            try:
                if not hasattr(self, f"on_{action}"):
                    raise NoughtsError("The board does not know that action.")
                getattr(self, f"on_{action}")(message)
            except Exception as error:  # this is the only place that shows an error in a variant
                self._error = explained(error)
            if self.table.version != version:
                self._scheduler.fault, self._scheduler.stepping = "", False
                self._scheduler.held = action == "back"  # else a bot would repeat its mistake
        return self.refresh()

    def stop(self) -> None:
        if self._scheduler.bot_is_thinking:
            self.handle({"action": "stop"})

    def _follow_archive(self) -> None:
        """Refresh the history and the offer to resume, since another board may change a game."""
        with self._scheduler.lock, suppress(NoughtsError):
            is_stale = self._panel == "history" and self._history().update()
            if is_stale or self._game_to_offer() != self._offered:
                self.publish(self.scene())

    def on_move(self, message: Message) -> None:
        self.table.play(str(message["move"]))

    def on_flag(self, _: Message) -> None:
        """The page's clock has reached zero. The table's own clock decides."""
        self.table.flag_falls()

    def on_step(self, _: Message) -> None:
        if self._scheduler.fault:
            self.table.reload_bots()
        self._scheduler.fault, self._scheduler.held, self._scheduler.stepping = "", False, True

    def on_stop(self, _: Message) -> None:
        if self.table.mover:
            self._scheduler.stop(self.table.mover.name)

    def on_undo(self, _: Message) -> None:
        self.table.undo()

    def on_redo(self, _: Message) -> None:
        self.table.redo()

    def on_back(self, message: Message) -> None:
        self.table.go_back_to(int(message["moves"]))

    def on_restart(self, _: Message) -> None:
        self.table.reload_bots()
        self._scheduler.begin_game()
        self._offering = None
        if self._choices.opens == "turns":
            self.table.restart(*self.menu.start(self._choices, self.table.opener))
        else:
            self.table.restart()

    def on_new(self, message: Message) -> None:
        self._seat_by(Choices.of_form(message["choices"]))
        self.archive.remember("choices", asdict(self._choices))
        self.offer_to_resume(any_variant=False)
        self._panel = ""

    def on_prefer(self, message: Message) -> None:
        changes, stored = _preferences_in(message), self.archive.setting("preferences")
        self._preferences |= changes
        self.archive.remember("preferences", _preferences_in(stored) | changes)

    def on_panel(self, message: Message) -> None:
        self._stored = history.HistoryPanel(self.archive) if message["name"] == "history" else None
        self._tree = None
        self._panel = message["name"] if message["name"] in ("setup", "history") else ""

    def on_find(self, message: Message) -> None:
        only = Filter(*(str(message.get(name, "")) for name in Filter._fields))
        self._history().find(only, int(message.get("page", 0)))

    def on_replay(self, message: Message) -> None:
        self._history().replay(int(message["id"]), message.get("moves"))

    def on_delete(self, message: Message) -> None:
        self._history().delete(int(message["id"]))

    def on_resume(self, message: Message) -> None:
        self.play_on(self.archive.record(int(message["id"])), message.get("moves"))

    def on_load(self, message: Message) -> None:
        name = str(message["name"])
        files.check_size(message["size"], name)
        self.play_on(files.from_bytes(base64.b64decode(message["data"]), name))

    def on_tree(self, message: Message) -> None:
        if "key" in message and self._tree:
            clicks = (*self._tree.clicks, int(message["key"]))
            self._tree = TreeWanted(self._tree.state, clicks[:MOST_CLICKS])
        else:
            self._tree = TreeWanted(self._in_view(), ()) if message.get("shown", True) else None

    def _history(self) -> history.HistoryPanel:
        self._stored = self._stored or history.HistoryPanel(self.archive)
        return self._stored

    def _in_view(self) -> State:
        replayed = self._stored.state if self._panel == "history" and self._stored else None
        return self.table.state if replayed is None else replayed

    def scene(self) -> Scene:
        scheduler, in_view = self._scheduler, self._in_view()
        waiting = TreePicture(title="The game is over here." if in_view.is_over else "Searching…")
        offered = self._offered = self._game_to_offer()
        return scene.of_table(self.table) | {
            "thinking": scheduler.bot_is_thinking,
            "error": self._error or scheduler.error or scheduler.fault,
            "stuck": bool(scheduler.fault),
            "held": scheduler.held and bool(self.table.mover and self.table.mover.config),
            "printed": scheduler.printed,
            "notice": self.archive.warning or self._remark or _numba_notice(self.table),
            "preferences": cast(Preferences, dict(self._preferences)),
            "coach": scheduler.advice,
            "tree": (scheduler.tree_of(in_view) or waiting) if self._tree else None,
            "resume": history.row(offered) if offered else None,
            "setup": self.menu.offer(self._choices) if self._panel == "setup" else None,
            "history": self._history().scene if self._panel == "history" else None,
        }


def _numba_notice(table: Table) -> str:
    """Return a notice if a bot is slower without numba. A board cannot show Python's warnings."""
    names = (split(seat.config.name)[0] for seat in table.seats if seat.config)
    name = next((name for name in names if name in COMPILED), "")
    is_slower = name and has_kernels(table.state) and not has_numba()
    return f"There is no numba here, so {name} uses a slower search in Python." if is_slower else ""


def _preferences_in(given: object) -> dict[str, Any]:
    """Return the known, correctly typed preferences from a message or a stored setting."""
    values = given if isinstance(given, Mapping) else {}
    return {
        name: value[:20] if isinstance(value, str) else value
        for name, default in PREFERENCES.items()
        if isinstance(value := values.get(name), type(default))
    }
