"""Runs a table for a page: takes the page's messages, asks the bots, and says what to draw."""

import base64
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from noughts.archive import files
from noughts.archive.store import Archive, Filter, Record
from noughts.arena import seating
from noughts.arena.table import Question, Table
from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.state import Move, State
from noughts.core.turn import expire
from noughts.core.words import cause
from noughts.plugins.answers import blame
from noughts.views.board import coaching, past, scene
from noughts.views.board.choices import Choices, Menu
from noughts.views.board.jobs import Job
from noughts.views.board.scene import Scene

Message = Mapping[str, Any]
PREFERENCES = {"theme": "plain", "sound": False, "coach": False}


class Host:
    """Each message names an action, and the method `on_<action>` carries it out."""

    def __init__(
        self,
        archive: Archive,
        publish: Callable[[Scene], None],
        menu: Menu | None = None,
        inline: bool = False,
    ) -> None:
        self.archive, self.menu = archive, menu or Menu()
        self._publish, self._inline = publish, inline
        self._lock = threading.RLock()
        self._jobs: dict[str, tuple[object, Job]] = {}  # by kind: what it is for, and the job
        self._preferences = dict(PREFERENCES)
        self._prefer(archive.setting("preferences"))
        self._panel = ""  # "setup", "history" or none
        self._past: past.Past | None = None
        self._offered: Record | None = None
        self._wants_tree = self._stepping = False
        self._error = self._fault = self._remark = ""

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
        if "key" in message and (tree := self._result("tree")):
            tree.click(int(message["key"]))

    def _history(self) -> past.Past:
        self._past = self._past or past.Past(self.archive)
        return self._past

    def carry_on(self) -> None:
        """Show how things stand, then start whatever slow work that calls for."""
        with self._lock:
            fresh = [
                job for kind, plan in self._plans().items() if (job := self._assign(kind, plan))
            ]
            self._publish(self._scene())
        for job in fresh:
            job.start(self._inline)

    def close(self) -> None:
        with self._lock:
            for kind in list(self._jobs):
                self._assign(kind, None)

    def _plans(self) -> dict[str, tuple[object, Callable[[Job], Any]] | None]:
        """For each kind of job: what it would be for and its work, if it is wanted now."""
        table, plans = self.table, dict.fromkeys(("bot", "coach", "tree"))
        asking = not self._fault and (self._stepping or not table.bots_only)
        if asking and table.mover and table.mover.recipe:
            plans["bot"] = table.version, self._think
        elif self._preferences["coach"]:
            game = list(table.states), list(table.moves), table.game.players
            plans["coach"] = table.version, lambda job: coaching.advice(*game, job.wanted)
        if self._wants_tree and not (state := self._in_view()).is_over and not plans["bot"]:
            plans["tree"] = state, lambda _: coaching.SearchTree(state)
        return plans

    def _in_view(self) -> State:
        replayed = self._past.state if self._panel == "history" and self._past else None
        return self.table.state if replayed is None else replayed

    def _assign(self, kind: str, plan: tuple[object, Callable[[Job], Any]] | None) -> Job | None:
        """Drop a job that is out of date, and return the one to start in its place."""
        if kind in self._jobs and not (plan and plan[0] == self._jobs[kind][0]):
            self._jobs.pop(kind)[1].cancel()
        if not plan or kind in self._jobs:
            return None
        self._jobs[kind] = plan[0], Job(plan[1], partial(self._finished, kind))
        return self._jobs[kind][1]

    def _think(self, job: Job) -> tuple[Question, Move] | None:
        with self._lock:
            question = self.table.question() if job.wanted() else None
        return (question, self.ask(question, job)) if question else None

    def ask(self, question: Question, job: Job) -> Move:
        job.on_cancel = partial(expire, question.turn)
        question.prepare()
        job.may_be_forced = True
        try:
            return question.think() if job.wanted() else None
        finally:
            job.may_be_forced = False

    def _finished(self, kind: str, job: Job) -> None:
        with self._lock:
            if not job.wanted():
                return
            if kind == "bot" and self.table.mover:
                self._stepping = False
                try:
                    if job.error:
                        raise job.error
                    self.table.answer(*job.result)
                except (Exception, SystemExit, KeyboardInterrupt) as error:
                    self._fault = blame(self.table.mover.name, error)
            elif job.error:
                self._error = f"The {kind} failed: {cause(job.error)}"
        self.carry_on()

    def _result(self, kind: str) -> Any:
        return self._jobs[kind][1].result if kind in self._jobs else None

    def _scene(self) -> Scene:
        tree, offered = self._result("tree"), None if self.table.moves else self._offered
        waiting = "The game is over here." if self._in_view().is_over else "Searching…"
        return scene.of_table(self.table) | {
            "thinking": "bot" in self._jobs,
            "error": self._error or self._fault,
            "stuck": bool(self._fault),
            "notice": self.archive.warning or self._remark,
            "preferences": dict(self._preferences),
            "coach": self._result("coach"),
            "tree": (tree.scene if tree else {"title": waiting}) if self._wants_tree else None,
            "resume": offered and past.row(offered),
            "setup": self.menu.offer(self._choices) if self._panel == "setup" else None,
            "history": self._history().scene if self._panel == "history" else None,
        }
