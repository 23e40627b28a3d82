"""Defines the web pages and routes, and starts the server."""

import ipaddress
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from noughts.core.errors import NoughtsError
from noughts.core.time_control import TimeControl
from noughts.plugins.built_in import CLASSIC, MEDIUM
from noughts.plugins.registry import registry
from noughts.server import limits
from noughts.server.lobby import Lobby, LobbyFull
from noughts.server.sockets import COOKIE, BoardSocket, RoomSocket, Site, visitor_of
from noughts.server.workers import Workers
from noughts.views import assets
from noughts.views.pages.rendering import render

MOST_LISTED = 5  # of a visitor's rooms
POLICY = "default-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


class Page(RequestHandler):
    def initialize(self, site: Site) -> None:
        self.site = site

    def prepare(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        # A POST from another site comes without the cookie, and must not replace it.
        if self.request.method == "GET":
            self.identify()

    def identify(self) -> None:
        if not self.get_cookie(COOKIE):
            secure = self.request.protocol == "https"
            token = secrets.token_urlsafe(24)
            self.set_cookie(
                COOKIE, token, expires_days=400, httponly=True, samesite="Lax", secure=secure
            )

    def refuse(self, status: int, message: str) -> None:
        self.set_status(status)
        self.finish(render("refusal.html", message=message))


class FrontPage(Page):
    def get(self) -> None:
        variants = [entry.name for entry in registry.catalogue().entries["variant"].values()]
        visitor = visitor_of(self)
        rooms = list(self.site.lobby.rooms_of(visitor).items())[:MOST_LISTED] if visitor else []
        self.finish(render("play.html", variants=variants, opponent=MEDIUM, rooms=rooms))


class Script(RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.finish(assets.script("web.js"))


class NewRoom(Page):
    def post(self) -> None:
        origin = self.request.headers.get("Origin")
        if origin and urlsplit(origin).netloc.lower() != self.request.host.lower():
            return self.refuse(403, "Another site cannot make a room here.")
        spec = self.get_body_argument("variant", CLASSIC)[:200]
        try:
            control = TimeControl.read(self.get_body_argument("clock", "")[:40])
            setup = limits.VisitorsMenu().variant(spec)
            key = self.site.lobby.create(setup, self.request.remote_ip or "", control)
        except NoughtsError as error:
            return self.refuse(429 if isinstance(error, LobbyFull) else 400, str(error))
        self.identify()
        return self.redirect(f"/rooms/{key}", status=303)


class RoomPage(Page):
    def get(self, key: str) -> None:
        if key in self.site.lobby.rooms:
            self.finish(render("play.html", variants=None))
        else:
            self.refuse(
                404, f"There is no such room. One expires after {limits.IDLE_HOURS} idle hours."
            )


def application(site: Site, any_host: bool) -> Application:
    given = {"site": site}
    routes: list[Any] = [
        ("/", FrontPage, given),
        (r"/app\.js", Script),
        ("/socket", BoardSocket, given),
        ("/rooms", NewRoom, given),
        (r"/rooms/([\w-]+)", RoomPage, given),
        (r"/rooms/([\w-]+)/socket", RoomSocket, given),
    ]
    app = Application(
        websocket_max_message_size=limits.LARGEST_MESSAGE,
        websocket_ping_interval=15,
        log_function=lambda _: None,  # a room's link is its only key, so it stays out of logs
    )
    # On loopback, refuse other host names, to prevent DNS rebinding.
    app.add_handlers(".*" if any_host else r"(localhost|127(\.\d+){3}|\[::1\])", routes)
    return app


class Server(HTTPServer):
    """Closes a new connection while too many others are open. Websockets have their own limit."""

    _open = 0

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        if self._open >= limits.PAGE_LOADS:
            stream.close()
        else:
            self._open += 1
            super().handle_stream(stream, address)

    def on_close(self, server_conn: object) -> None:
        self._open -= 1
        super().on_close(server_conn)


async def serve(
    host: str, port: int, path: Path, proxy: bool, announce: Callable[[str], None]
) -> None:
    try:
        sockets = bind_sockets(port, host, backlog=1024)
    except (OSError, OverflowError) as error:
        raise NoughtsError(f"Cannot listen on {host}, port {port}: {error}.") from None
    address, port = sockets[0].getsockname()[:2]
    listening = ipaddress.ip_address(address)
    _allow_many_files()
    site = Site(path, Lobby(path), Workers())
    app = application(site, any_host=proxy or not listening.is_loopback)
    idle = 2 if limits.IS_WINDOWS else 120  # seconds
    server = Server(app, xheaders=proxy, max_body_size=10_000, idle_connection_timeout=idle)
    server.add_sockets(sockets)
    PeriodicCallback(site.lobby.expire, 60_000).start()
    name = f"[{host}]" if ":" in host else host
    if listening.is_unspecified:
        name = socket.gethostname()
    announce(f"http://{name}:{port}/")
    try:
        await site.lobby.keep_up()
    finally:
        site.workers.close()


def _allow_many_files() -> None:
    """Raise the limit on open files. Each connection needs one, and macOS allows only 256."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.CONNECTIONS if hard < 0 else min(hard, 2 * limits.CONNECTIONS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
