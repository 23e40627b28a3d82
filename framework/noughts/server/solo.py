"""A visitor's own board: the notebook's host, with its thinking sent away and its menu bounded."""

import base64
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from noughts.archive.store import Archive
from noughts.arena.table import Question
from noughts.board.controller import BoardController, Message
from noughts.board.jobs import Job
from noughts.board.scene import Scene
from noughts.board.thinking import Thinker
from noughts.core.state import Move
from noughts.server.limits import VisitorsMenu
from noughts.server.thinkers import Thinkers


class Away(Thinker):
    def __init__(self, thinkers: Thinkers) -> None:
        self._thinkers = thinkers

    def ask(self, question: Question, job: Job) -> Move:
        move = self._thinkers.move(question.config.name, question.state, job.wanted)
        return question.state.parse(move)

    def compute(self, function: Callable[..., Any], arguments: Sequence[Any], job: Job) -> Any:
        return self._thinkers.call(function, arguments, job.wanted)


class VisitorsHost(BoardController):
    def __init__(
        self, archive: Archive, publish: Callable[[Scene], None], thinkers: Thinkers
    ) -> None:
        super().__init__(archive, VisitorsMenu(), Away(thinkers))
        self.publish = publish
        self.seat_as_last_time()
        self.offer_to_resume(any_variant=True)

    def on_load(self, message: Message) -> None:
        variant = None
        with suppress(ValueError, LookupError, TypeError, RecursionError):  # loading will say why
            variant = json.loads(base64.b64decode(message["data"]))["variant"]
        if isinstance(variant, str):
            self.menu.variant(variant)
        super().on_load(message)

    def scene(self) -> Scene:
        """A visitor has no business with the server's paths."""
        scene = super().scene()
        for name in ("notice", "error"):
            scene[name] = scene[name].replace(f" {self.archive.path}", "")
        return scene
