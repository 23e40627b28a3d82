"""Runs a table for a page: takes the page's messages, asks the bots, and says what to draw."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

from noughts.arena.table import Question, Table
from noughts.core.errors import NoughtsError
from noughts.core.words import cause
from noughts.plugins.answers import blame
from noughts.views.board import scene
from noughts.views.board.scene import Scene


class Host:
    def __init__(self, table: Table, publish: Callable[[Scene], None], inline: bool) -> None:
        self.table = table
        self._publish = publish
        self._inline = inline
        self._lock = threading.RLock()
        self._asked: Question | None = None
        self._error = ""

    def handle(self, message: Mapping[str, Any]) -> None:
        """Act on a message. One meant for a position that has passed changes nothing."""
        with self._lock:
            table = self.table
            actions: dict[Any, Callable[[], None]] = {
                "move": lambda: table.play(message["move"]),
                "undo": table.undo,
                "redo": table.redo,
                "restart": table.restart,
                "retry": lambda: None,
            }
            if message.get("action") == "move" and message.get("version") != table.version:
                return
            self._error = ""
            try:
                actions[message.get("action")]()
            except Exception as error:  # nothing else would show a fault in a variant's code
                self._error = str(error) if isinstance(error, NoughtsError) else cause(error)
        self.carry_on()

    def carry_on(self) -> None:
        """Show the table, and ask the bot if it is a bot's turn."""
        with self._lock:
            waiting = self._asked and self._asked.version == self.table.version
            question = None if waiting or self._error else self.table.question()
            if not waiting:
                self._asked = question
            extra = {"thinking": self._asked is not None, "error": self._error}
            self._publish(scene.of_table(self.table) | extra)
        if question and self._inline:
            self._think(question)
        elif question:
            threading.Thread(target=self._think, args=[question], daemon=True).start()

    def _think(self, question: Question) -> None:
        try:
            move, fault = question.think(), ""
        except (Exception, SystemExit) as error:
            move, fault = None, blame(question.seat.name, error)
        with self._lock:
            if question is not self._asked:
                return
            self._asked, self._error = None, fault
            if not fault:
                self.table.answer(question, move)
        self.carry_on()
