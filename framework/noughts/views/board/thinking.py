"""A board's slow work: its bots, its coach and its tree. An answer that is too late is dropped."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from noughts.arena.table import Question, Table
from noughts.core.state import Move, State
from noughts.core.turn import expire
from noughts.core.words import cause
from noughts.plugins.answers import blame
from noughts.views.board import coaching
from noughts.views.board.jobs import Job
from noughts.views.board.scene import Scene


class Thinking:
    table: Table
    _preferences: dict[str, Any]

    def __init__(self, publish: Callable[[Scene], None], inline: bool) -> None:
        self._publish, self._inline = publish, inline
        self._lock = threading.RLock()
        self._jobs: dict[str, tuple[object, Job]] = {}  # by kind: what it is for, and the job
        self._wants_tree = self._stepping = False
        self._tree_clicks: tuple[State | None, tuple[int, ...]] = None, ()
        self._tree: tuple[object, Any] = None, None  # a position, and the last tree drawn for it
        self._error = self._fault = ""

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _in_view(self) -> State:
        return self.table.state

    def carry_on(self) -> None:
        """Show how things stand, then start whatever slow work that calls for."""
        with self._lock:
            fresh = [
                job for kind, plan in self._plans().items() if (job := self._assign(kind, plan))
            ]
            self._publish(self._scene())
        for job in fresh:
            job.start(self._inline)

    def _plans(self) -> dict[str, tuple[object, Callable[[Job], Any]] | None]:
        """For each kind of job: what it would be for and its work, if it is wanted now."""
        table, plans = self.table, dict.fromkeys(("bot", "coach", "tree"))
        asking = not self._fault and (self._stepping or not table.bots_only)
        if asking and table.mover and table.mover.recipe:
            plans["bot"] = table.version, self._think
        elif self._preferences["coach"]:
            game = list(table.states), list(table.moves), table.game.players
            plans["coach"] = table.version, partial(self.compute, coaching.advice, game)
        if self._wants_tree and not (state := self._in_view()).is_over and not plans["bot"]:
            wanted = self._tree_clicks if self._tree_clicks[0] == state else (state, ())
            plans["tree"] = wanted, partial(self.compute, coaching.search_tree, wanted)
        return plans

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

    def compute(self, function: Callable[..., Any], arguments: Sequence[Any], job: Job) -> Any:
        return function(*arguments)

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
            elif kind == "tree" and not job.error:
                self._tree = self._in_view(), job.result
            elif job.error:
                self._error = f"The {kind} failed: {cause(job.error)}"
        self.carry_on()

    def _result(self, kind: str) -> Any:
        return self._jobs[kind][1].result if kind in self._jobs else None
