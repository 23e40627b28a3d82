"""A visitor's own board: the notebook's controller, with worker processes and limited options."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress

from noughts.archive.store import Archive
from noughts.board.controller import BoardController, Message
from noughts.board.scene_fields import Scene
from noughts.server.limits import VisitorsMenu
from noughts.server.workers import Workers


class VisitorController(BoardController):
    def __init__(
        self, archive: Archive, publish: Callable[[Scene], None], workers: Workers
    ) -> None:
        super().__init__(archive, workers, VisitorsMenu())
        self.publish = publish
        self.seat_as_last_time()
        self.offer_to_resume(any_variant=True)

    def on_load(self, message: Message) -> None:
        variant = None
        # `on_load` reports these.
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            variant = json.loads(base64.b64decode(message["data"]))["variant"]
        if isinstance(variant, str):
            self.menu.variant(variant)
        super().on_load(message)

    def scene(self) -> Scene:
        """Return the scene without the archive's path, which visitors should not see."""
        scene = super().scene()
        for name in ("notice", "error"):
            scene[name] = scene[name].replace(f" {self.archive.path}", "")
        return scene
