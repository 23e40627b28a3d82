"""A proof's file. It holds the winner's strategy or, for a draw, one for each player.

After a line of JSON comes an entry for each position in which the opponent is to move:

    @ 1 b2 a1 c1        player 1's strategy, in the position after these moves
    b1 a2 c2 : a3       to any of these replies, this answer

An answer is the player's moves, with any forced blocks between them. After it the game is over, or
has reached another entry. Where the player opens, the first entry has an answer to no reply.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from noughts import NoughtsError
from noughts_bots import stored

Moves = list[str]


@dataclass(frozen=True)
class Entry:
    player: int
    moves: Moves
    text: str  # its answers, which are read only when they are needed

    @classmethod
    def of(cls, player: int, moves: Moves, answers: Iterable[tuple[Moves, Moves]]) -> "Entry":
        grouped: dict[str, Moves] = {}
        for reply, answer in answers:
            grouped.setdefault(_written(answer), []).extend(reply)
        rows = (f"{_written(replies)} : {answer}".strip() for answer, replies in grouped.items())
        return cls(player, moves, "\n".join(rows))

    def answers(self) -> Iterator[tuple[Moves, Moves]]:
        """Yield each reply, as a list of one move or none, with its answer."""
        for row in filter(str.strip, self.text.splitlines()):
            replies, answer = map(_read, row.partition(":")[::2])
            for reply in [[move] for move in replies] or [[]]:
                yield reply, answer


@dataclass(frozen=True)
class Strategy:
    variant: str
    winner: int | None
    symmetries: list[Moves]  # in a game of lines: for each, where every cell goes
    entries: list[Entry]

    def packed(self) -> bytes:
        head = {"variant": self.variant, "winner": self.winner}
        text = "".join(f"@ {e.player} {_written(e.moves)}\n{e.text}\n" for e in self.entries)
        symmetries = [*map(_written, self.symmetries)]
        return stored.pack("strategy", head | {"symmetries": symmetries}, text.encode())


def read(path: Path) -> Strategy:
    head, data = stored.unpack("strategy", path)
    match head:
        case {"variant": str(variant), "winner": 1 | 2 | None as winner, "symmetries": [*rows]}:
            symmetries = [_read(str(row)) for row in rows]
        case _:
            raise NoughtsError(f"{path} is damaged: its variant, winner or symmetries are wrong.")
    entries = []
    for block in data.decode(errors="replace").split("@")[1:]:
        title, _, text = block.partition("\n")
        player, *moves = _read(title) or [""]
        if player not in ("1", "2"):
            raise NoughtsError(f"{path} is damaged: the entry {title!r:.60} names no player.")
        entries.append(Entry(int(player), moves, text))
    return Strategy(variant, winner, symmetries, entries)


def _written(moves: Moves) -> str:
    """Return moves as text. A space, colon or @ in a move is escaped as in a web address."""
    return " ".join(move if move.isalnum() else quote(move, safe="=,()") for move in moves)


def _read(text: str) -> Moves:
    return [*map(unquote, text.split())] if "%" in text else text.split()
