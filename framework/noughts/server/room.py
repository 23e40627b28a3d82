"""A room in which the first two visitors play, and any others watch."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from noughts.archive.store import ROOM
from noughts.arena.table import Seat, Table
from noughts.board.scene import of_table
from noughts.board.scene_fields import RoomScene, Scene
from noughts.board.setup_form import LONGEST_NAME
from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.state import mover
from noughts.core.time_control import TimeControl
from noughts.core.wording import clipped
from noughts.loading.variants import Setup, registered_variant

REQUESTS = {"undo": "take back a move", "restart": "play again"}


class Finished(NamedTuple):
    """A finished game that is waiting to be saved in one player's history."""

    game: Game
    owner: str
    side: int
    origin: str


class Room:
    def __init__(self, setup: Setup, address: str = "", control: TimeControl | None = None) -> None:
        self.table = Table(setup, [Seat("Player 1"), Seat("Player 2")], control=control)
        self.address = address  # the IP address of the room's creator
        self.owners: list[str] = []  # the visitor in each seat
        self.request: tuple[int, str] | None = None  # a seat, and what it has asked for
        self.used = time.time()
        self.refusal: tuple[int, str] | None = None  # a request that the other seat declined
        self.finished: list[Finished] = []

    def as_dict(self) -> dict[str, Any]:
        table = self.table
        return {
            "variant": table.setup.spec,
            "names": [seat.name for seat in table.seats],
            "score": [table.earlier[seat] for seat in (*table.seats, None)],
            "opener": table.opener,
            "moves": table.moves,
            "origin": table.origin,
            "owners": self.owners,
            "used": self.used,
            "clock": str(table.control or ""),
            "reports": table.reports,
            "lost_on_time": bool(table.forfeited),
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Room":
        room = cls(registered_variant(stored["variant"]), "", TimeControl.read(stored.get("clock")))
        table, room.owners, room.used = room.table, stored["owners"], stored["used"]
        table.seats, table.opener = [Seat(name) for name in stored["names"]], stored["opener"]
        table.earlier = Counter(dict(zip((*table.seats, None), stored["score"], strict=True)))
        table.take_up(stored["moves"], reports=stored.get("reports", ()))
        if stored.get("lost_on_time"):
            table.lose_on_time()
        table.origin = stored.get("origin", table.origin)
        return room

    def admit(self, visitor: str) -> None:
        if visitor and visitor not in self.owners and len(self.owners) < 2:
            self.owners.append(visitor)

    def handle(self, visitor: str, message: Mapping[str, Any]) -> None:
        """Carry out a message, or raise `NoughtsError` and change nothing."""
        if self.table.flag_falls():
            self._end_turn()
        elif message.get("action") != "flag":  # a page's clock may reach zero a little early
            self._carry_out(visitor, message)

    def _carry_out(self, visitor: str, message: Mapping[str, Any]) -> None:
        if visitor not in self.owners:
            raise NoughtsError("You are watching this game.")
        seat, action, table = self.owners.index(visitor), message.get("action"), self.table
        if action == "name" and isinstance(name := message.get("name"), str):
            name = clipped(" ".join(name.split()), LONGEST_NAME) or f"Player {seat + 1}"
            table.seats[seat].name = f"{name} (2)" if name == table.seats[1 - seat].name else name
        elif action not in ("move", "decline", *REQUESTS):
            raise NoughtsError("That message is not understood.")
        elif message.get("version") != table.version:
            raise NoughtsError("The game has moved on since then.")
        elif action == "move":
            self._move(seat, message.get("move"))
        elif action == "decline":
            is_others = self.request and self.request[0] != seat
            self.request, self.refusal = None, self.request if is_others else None
        else:
            self._ask(seat, action)

    def _move(self, seat: int, move: object) -> None:
        table = self.table
        if table.mover and table.mover is not table.seats[seat]:
            raise NoughtsError("It is not your turn.")
        if not isinstance(move, str):
            raise NoughtsError("A move is text.")
        if len(self.owners) < 2 and table.control:
            raise NoughtsError("This game has a clock, so wait for the other player.")
        table.play(move)
        self._end_turn()

    def _end_turn(self) -> None:
        table, self.request, self.refusal = self.table, None, None
        if not table.mover:
            owners = enumerate(self.owners[:: -1 if table.opener else 1], 1)
            origin = ROOM + table.origin
            self.finished += [Finished(table.game, who, side, origin) for side, who in owners]

    def _last_move_of(self, seat: int) -> int | None:
        table = self.table
        movers = [player and table.seat(player) for player in map(mover, table.states[:-1])]
        return max((n for n, who in enumerate(movers) if who is table.seats[seat]), default=None)

    def _ask(self, seat: int, action: str) -> None:
        """Record a request to undo or restart, and carry it out once both players have asked."""
        table, agreed = self.table, self.request == (1 - seat, action)
        back_to = self._last_move_of(1 - seat if agreed else seat)
        if action == "restart" and table.mover:
            raise NoughtsError("Finish this game first.")
        if action == "undo" and not table.mover:  # both players' histories have its result
            raise NoughtsError("This game is over. Ask for a rematch.")
        if action == "undo" and back_to is None:
            raise NoughtsError("You have no move to take back.")
        self.request, self.refusal = None if agreed else (seat, action), None
        if agreed and action == "undo":
            table.go_back_to(back_to or 0)
        elif agreed:
            table.restart(opener=1 - table.opener)

    def scenes(self, present: Iterable[str]) -> dict[int | None, Scene]:
        """Return the scene for each seat, and the watchers' scene under the key None."""
        table, here, common = self.table, set(present), of_table(self.table)
        for number, player in enumerate(common["players"]):
            if number >= len(self.owners):
                player["away"] = "not here yet"
            else:
                player["away"] = "" if self.owners[number] in here else "away"

        def seen_from(seat: int | None) -> Scene:
            room = RoomScene(seated=seat is not None, watchers=len(here - {*self.owners}))
            if seat is None:
                return common | {"room": room, "mayMove": False}
            room["name"] = table.seats[seat].name
            if self.request:
                asker, action = self.request
                who = "You have" if asker == seat else f"{table.seats[asker].name} has"
                text = f"{who} asked to {REQUESTS[action]}."
                room["request"] = {"action": action, "text": text, "mine": asker == seat}
            if self.refusal and self.refusal[0] == seat:
                other, wish = table.seats[1 - seat].name, REQUESTS[self.refusal[1]]
                room["refusal"] = f"You asked to {wish}, and {other} said no."
            players = [player.copy() for player in common["players"]]
            players[seat]["name"] += " (you)"
            return common | {
                "mayMove": table.mover is table.seats[seat],
                "mayUndo": bool(table.mover) and self._last_move_of(seat) is not None,
                "room": room,
                "players": players,
            }

        return {seat: seen_from(seat) for seat in (0, 1, None)}
