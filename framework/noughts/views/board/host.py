"""Runs a table for a page: takes the page's messages, and says what to draw."""

import base64
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from noughts.archive import files
from noughts.archive.store import Archive, Filter, Record
from noughts.arena import seating
from noughts.arena.table import Table
from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.state import State
from noughts.core.words import cause
from noughts.views.board import past, scene
from noughts.views.board.choices import Choices, Menu
from noughts.views.board.scene import Scene
from noughts.views.board.thinking import Thinking

Message = Mapping[str, Any]
PREFERENCES = {"theme": "plain", "sound": False, "coach": False}


class Host(Thinking):
    """Each message names an action, and the method `on_<action>` carries it out."""

    def __init__(
        self,
        archive: Archive,
        publish: Callable[[Scene], None],
        menu: Menu | None = None,
        inline: bool = False,
    ) -> None:
        self.archive, self.menu = archive, menu or Menu()
        super().__init__(publish, inline)
        self._preferences = dict(PREFERENCES)
        self._prefer(archive.setting("preferences"))
        self._panel = ""  # "setup", "history" or none
        self._past: past.Past | None = None
        self._offered: Record | None = None
        self._remark = ""

    def seat(self, table: Table, choices: Choices | None = None, remark: str = "") -> None:
        self.table, self._choices, self._remark = table, choices or Choices.of_table(table), remark
        self._offered = None
        self.menu.include(table)

    def seat_as_last_time(self) -> None:
        for choices in (Choices.of_form(self.archive.setting("choices")), Choices()):
            with suppress(NoughtsError):  # its bot may have been defined in a kernel that is gone
                return self._seat_by(choices)
        return None

    def _seat_by(self, choices: Choices) -> None:
        setup, opener = self.menu.start(choices)
        self.seat(Table(setup, self.menu.seats(choices), opener, archive=self.archive), choices)

    def play_on(self, source: Game | Record, moves: int | None = None) -> None:
        table, remark = seating.play_on(source, self.archive, moves, self.menu.bot)
        self.seat(table, remark=remark)
        self._panel = ""

    def offer_to_resume(self, any_variant: bool) -> None:
        record = self.archive.unfinished()
        if record and (any_variant or record.fields["variant"] == self.table.setup.spec):
            self._offered = record

    def handle(self, message: Message) -> None:
        with self._lock:
            action, version = message.get("action"), self.table.version
            if action in ("move", "step") and message.get("version") != version:
                return  # meant for a position that has passed
            self._error = ""
            try:
                if not hasattr(self, f"on_{action}"):
                    raise NoughtsError("The board does not know that action.")
                getattr(self, f"on_{action}")(message)
            except Exception as error:  # nothing else would show a fault in a variant's code
                self._error = str(error) if isinstance(error, NoughtsError) else cause(error)
            if self.table.version != version:
                self._fault, self._stepping = "", False
        self.carry_on()

    def on_move(self, message: Message) -> None:
        self.table.play(str(message["move"]))

    def on_step(self, _: Message) -> None:
        self._fault, self._stepping = "", True

    def on_undo(self, _: Message) -> None:
        self.table.undo()

    def on_redo(self, _: Message) -> None:
        self.table.redo()

    def on_back(self, message: Message) -> None:
        self.table.go_back_to(int(message["moves"]))

    def on_restart(self, _: Message) -> None:
        taking_turns = self._choices.opens == "turns"
        self.table.restart(
            *self.menu.start(self._choices, self.table.opener) if taking_turns else ()
        )

    def on_new(self, message: Message) -> None:
        self._seat_by(Choices.of_form(message["choices"]))
        self.archive.remember("choices", asdict(self._choices))
        self._panel = ""

    def on_prefer(self, message: Message) -> None:
        self._prefer(message)
        self.archive.remember("preferences", self._preferences)

    def _prefer(self, given: Any) -> None:
        for name, default in PREFERENCES.items():
            if isinstance(given, Mapping) and isinstance(value := given.get(name), type(default)):
                self._preferences[name] = value[:20] if isinstance(value, str) else value

    def on_panel(self, message: Message) -> None:
        self._past = past.Past(self.archive) if message["name"] == "history" else None
        self._wants_tree = False
        self._panel = message["name"] if message["name"] in ("setup", "history") else ""

    def on_find(self, message: Message) -> None:
        only = Filter(*(str(message.get(name, "")) for name in Filter._fields))
        self._history().find(only, int(message.get("page", 0)))

    def on_replay(self, message: Message) -> None:
        self._history().replay(int(message["id"]), message.get("moves"))

    def on_delete(self, message: Message) -> None:
        self._history().delete(int(message["id"]))
        self._offered = None

    def on_resume(self, message: Message) -> None:
        self.play_on(self.archive.record(int(message["id"])), message.get("moves"))

    def on_load(self, message: Message) -> None:
        name = str(message["name"])
        files.check_size(message["size"], name)
        self.play_on(files.from_bytes(base64.b64decode(message["data"]), name))

    def on_tree(self, message: Message) -> None:
        self._wants_tree = bool(message.get("shown", True))
        state, clicks = self._tree_clicks
        earlier = clicks if state == self._in_view() else ()
        self._tree_clicks = (
            self._in_view(),
            (*earlier, int(message["key"]))[:60] if "key" in message else (),
        )

    def _history(self) -> past.Past:
        self._past = self._past or past.Past(self.archive)
        return self._past

    def _in_view(self) -> State:
        replayed = self._past.state if self._panel == "history" and self._past else None
        return self.table.state if replayed is None else replayed

    def _scene(self) -> Scene:
        tree = self._tree[1] if self._tree[0] == self._in_view() else None
        offered = None if self.table.moves else self._offered
        waiting = "The game is over here." if self._in_view().is_over else "Searching…"
        return scene.of_table(self.table) | {
            "thinking": "bot" in self._jobs,
            "error": self._error or self._fault,
            "stuck": bool(self._fault),
            "notice": self.archive.warning or self._remark,
            "preferences": dict(self._preferences),
            "coach": self._result("coach"),
            "tree": (tree or {"title": waiting}) if self._wants_tree else None,
            "resume": offered and past.row(offered),
            "setup": self.menu.offer(self._choices) if self._panel == "setup" else None,
            "history": self._history().scene if self._panel == "history" else None,
        }
