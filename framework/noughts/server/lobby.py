"""Creates, finds and expires rooms. Each change is stored before it is shown to anyone."""

import asyncio
import json
import logging
import secrets
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from noughts.archive.database import ArchiveError, transaction
from noughts.archive.store import Archive
from noughts.core.errors import NoughtsError
from noughts.core.time_control import TimeControl
from noughts.loading.variants import Setup
from noughts.server import limits
from noughts.server.room import Finished, Room

RETRY = 2  # seconds between attempts to write to the archive


class LobbyFull(NoughtsError):
    """No more rooms may be created, in total or from this address."""


class Viewer(Protocol):
    visitor: str

    def deliver(self, text: str) -> None: ...


class Lobby:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.rooms: dict[str, Room] = {}
        self.viewers: defaultdict[str, set[Viewer]] = defaultdict(set)
        self._changed: set[str] = set()
        self._wake = asyncio.Event()
        self._unstored: dict[str, str | None] = {}  # None for a room that has expired
        self._finished: asyncio.Queue[Finished] = asyncio.Queue()
        self._retry: asyncio.TimerHandle | None = None
        self._warned = False
        try:
            with transaction(path, writing=False) as database:
                stored = database.execute("SELECT id, room FROM rooms").fetchall()
        except ArchiveError as error:
            stored = []
            self._warn(error)
        for key, text in stored:
            with suppress(ValueError, LookupError, TypeError):  # its variant may be uninstalled
                self.rooms[key] = Room.from_dict(json.loads(text))
        self.expire()

    def _warn(self, error: ArchiveError) -> None:
        if not self._warned:
            logging.warning("Rooms will not survive a restart. %s", error)
        self._warned = True

    def create(self, setup: Setup, address: str, control: TimeControl | None = None) -> str:
        mine = sum(room.address == address for room in self.rooms.values())
        if len(self.rooms) >= limits.ROOMS or mine >= limits.ROOMS_PER_ADDRESS:
            raise LobbyFull("There are too many rooms just now. Try again later.")
        key = secrets.token_urlsafe(16)
        self.rooms[key] = Room(setup, address, control)
        self.changed(key)
        return key

    def changed(self, key: str) -> None:
        if key in self.rooms:
            self.rooms[key].used = time.time()
        self._changed.add(key)
        self._wake.set()

    def expire(self) -> None:
        oldest = time.time() - 3600 * limits.IDLE_HOURS
        for key in [key for key, room in self.rooms.items() if room.used < oldest]:
            if not self.viewers.get(key):
                del self.rooms[key]
                self.viewers.pop(key, None)
            self.changed(key)

    def rooms_of(self, visitor: str) -> dict[str, Room]:
        """Return the rooms in which a visitor has a seat, most recently used first."""
        seated = [(key, room) for key, room in self.rooms.items() if visitor in room.owners]
        return dict(sorted(seated, key=lambda pair: -pair[1].used))

    async def keep_up(self) -> None:
        await asyncio.gather(self._store_and_show(), self._fill_histories())

    async def _store_and_show(self) -> None:
        """Store changed rooms in batches, one transaction each, then send viewers their scenes."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            keys, self._changed = self._changed, set()
            rooms = {key: self.rooms[key] for key in keys if key in self.rooms}
            self._unstored |= {
                key: json.dumps(rooms[key].as_dict()) if key in rooms else None for key in keys
            }
            scenes = [one for key, room in rooms.items() for one in self._scenes(key, room)]
            for room in rooms.values():
                while room.finished:
                    self._finished.put_nowait(room.finished.pop(0))
            if self._retry:
                self._retry.cancel()
            if await asyncio.to_thread(self._store, self._unstored):
                self._unstored = {}
            else:
                self._retry = asyncio.get_running_loop().call_later(RETRY, self._wake.set)
            for viewer, text in scenes:
                viewer.deliver(text)

    async def _fill_histories(self) -> None:
        """Save each finished game to its player's history, and retry until the write succeeds."""
        while True:
            game, owner, side, origin = await self._finished.get()
            archive = Archive(self._path, owner)
            await asyncio.to_thread(archive.keep, game, side, origin, None)
            while archive.warning:
                await asyncio.sleep(RETRY)
                await asyncio.to_thread(archive.keep, game, side, origin, None)

    def _scenes(self, key: str, room: Room) -> list[tuple[Viewer, str]]:
        viewers = self.viewers.get(key, set())
        seats = {
            v: room.owners.index(v.visitor) if v.visitor in room.owners else None for v in viewers
        }
        scenes = room.scenes(viewer.visitor for viewer in viewers) if viewers else {}
        texts = {seat: json.dumps({"scene": scenes[seat]}) for seat in set(seats.values())}
        return [(viewer, texts[seat]) for viewer, seat in seats.items()]

    def _store(self, rooms: dict[str, str | None]) -> bool:
        try:
            with transaction(self._path, writing=True) as database:
                for key, text in rooms.items():
                    if text is None:
                        database.execute("DELETE FROM rooms WHERE id = ?", [key])
                    else:
                        database.execute("REPLACE INTO rooms VALUES (?, ?)", [key, text])
        except ArchiveError as error:
            self._warn(error)
            return False
        return True
