"""The websockets: one kind for a room, and one for a visitor's own board."""

import asyncio
import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from noughts.archive.store import Archive
from noughts.board.scene_fields import Scene
from noughts.core.errors import NoughtsError
from noughts.server import limits
from noughts.server.lobby import Lobby
from noughts.server.visitor_board import VisitorController
from noughts.server.workers import Workers

COOKIE = "noughts_visitor"
GONE = 4404  # a close code that tells the page not to try again
LINGER = 600  # seconds for which a visitor's board is kept after their last page closes


@dataclass
class Site:
    path: Path
    lobby: Lobby
    workers: Workers
    boards: dict[str, "VisitorSession"] = field(default_factory=dict)
    sockets: set["Socket"] = field(default_factory=set)


def visitor_of(handler: RequestHandler) -> str:
    """Return a visitor's id. It is the cookie's hash, so a leaked archive reveals no cookie."""
    token = handler.get_cookie(COOKIE)
    return hashlib.sha256(token.encode()).hexdigest() if token else ""


class Socket(WebSocketHandler):
    """A rate-limited websocket. Tornado itself refuses one whose Origin is not this host."""

    largest = limits.LARGEST_MESSAGE

    def initialize(self, site: Site) -> None:
        self.site, self._allowance = site, limits.TokenBucket()

    def prepare(self) -> None:
        if len(self.site.sockets) >= limits.CONNECTIONS:
            raise HTTPError(503)
        self.visitor = visitor_of(self)

    def open(self, *args: str, **kwargs: str) -> Any:
        self.site.sockets.add(self)
        self.set_nodelay(True)

    def on_close(self) -> None:
        self.site.sockets.discard(self)

    def deliver(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(
                lambda sent: sent.cancelled() or sent.exception()
            )

    async def on_message(self, text: str | bytes) -> None:
        try:
            if not self._allowance.spend(len(text)):
                await asyncio.sleep(1 / limits.RATE)  # this also delays the client's later messages
                raise NoughtsError("Too many messages. Slow down.")
            if len(text) > self.largest:
                raise NoughtsError(f"A message may be at most {self.largest:,} bytes.")
            message = None
            with suppress(ValueError, RecursionError):
                message = json.loads(text)
            if not (isinstance(message, dict) and isinstance(message.get("action"), str)):
                raise NoughtsError("That message is not understood.")
            if message["action"] == "ping":  # a page cannot see the protocol's own pings
                self.deliver(json.dumps({"pong": True}))
            else:
                await self.handle(message)
        except NoughtsError as error:
            self.deliver(json.dumps({"error": str(error)}))

    async def handle(self, message: dict[str, Any]) -> None:
        raise NotImplementedError


class RoomSocket(Socket):
    largest = limits.ROOM_MESSAGE
    key = ""

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        lobby, key = self.site.lobby, args[0]
        if key not in lobby.rooms:
            return self.close(GONE, "This room has expired.")
        room, viewers = lobby.rooms[key], lobby.viewers[key]
        if len(viewers) >= limits.CONNECTIONS_PER_ROOM and self.visitor not in room.owners:
            return self.close(GONE, "This room is full.")
        self.key = key
        room.admit(self.visitor)
        viewers.add(self)
        return lobby.changed(key)

    async def handle(self, message: dict[str, Any]) -> None:
        if self.key:
            self.site.lobby.rooms[self.key].handle(self.visitor, message)
            self.site.lobby.changed(self.key)

    def on_close(self) -> None:
        super().on_close()
        if self.key:
            self.site.lobby.viewers[self.key].discard(self)
            self.site.lobby.changed(self.key)


class VisitorSession:
    """A visitor's board, which all their pages share. Its work is done off the event loop."""

    def __init__(self, site: Site, visitor: str) -> None:
        self.sockets: set[Socket] = set()
        self.timer: asyncio.TimerHandle | None = None
        loop = asyncio.get_running_loop()

        def publish(scene: Scene) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(self._deliver, json.dumps({"scene": scene}))

        archive = Archive(site.path, visitor)
        self.controller = loop.run_in_executor(
            None, VisitorController, archive, publish, site.workers
        )

    def _deliver(self, text: str) -> None:
        for socket in self.sockets:
            socket.deliver(text)


class BoardSocket(Socket):
    session: VisitorSession | None = None

    async def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        if not self.visitor:  # an empty owner would get the host's own games
            return self.close(GONE, "Allow cookies for this site, and load the page again.")
        boards = self.site.boards
        self.session = boards[self.visitor] = boards.get(self.visitor) or VisitorSession(
            self.site, self.visitor
        )
        if self.session.timer:
            self.session.timer.cancel()
        self.session.sockets.add(self)
        return await asyncio.to_thread((await self.session.controller).refresh)

    async def handle(self, message: dict[str, Any]) -> None:
        if self.session:
            await asyncio.to_thread((await self.session.controller).handle, message)

    def on_close(self) -> None:
        super().on_close()
        if self.session:
            self.session.sockets.discard(self)
            if not self.session.sockets:
                loop = asyncio.get_running_loop()
                self.session.timer = loop.call_later(
                    LINGER, self.site.boards.pop, self.visitor, None
                )
