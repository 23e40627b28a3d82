"""A shipped proof of a game of lines, used as an opening book."""

from collections.abc import Iterator
from functools import cache
from random import Random

import noughts
from noughts import State, optional
from noughts_bots import stored
from noughts_bots.proving import strategy
from noughts_bots.proving.lines import Symmetries
from noughts_bots.proving.strategy import Entry, Moves

SHIPPED = {"3d": "3d.strategy", "3d:first=O": "3d.strategy"}  # by the variant's spec


class Book:
    """Player 1's winning strategy, looked up by the board alone."""

    def __init__(self, state: State, file: str) -> None:
        proof = strategy.read(stored.SHIPPED / file)
        self.symmetries = Symmetries(state, proof.symmetries)
        self._entries = {self._board_after(entry.moves): entry for entry in proof.entries}

    def _board_after(self, moves: Moves) -> str:
        board = ["."] * len(self.symmetries.cells)
        for count, move in enumerate(moves):
            board[self.symmetries.numbers[move]] = "12"[count % 2]
        return "".join(board)

    def is_lost(self, state: State) -> bool:
        """Return whether player 2 is to move in a position that the proof covers."""
        images = self.symmetries.images(self.symmetries.board(state))
        return state.player == 2 and any(image in self._entries for image in images)

    def answer(self, state: State, rng: Random) -> Moves:
        """Return player 1's winning line under a random symmetry that fits, or an empty list."""
        if state.player != 1 or not (found := list(self._ways_here(state))):
            return []
        entry, reply, cells = rng.choice(found)
        line = next(answer for given, answer in entry.answers() if given == reply)
        return [cells[self.symmetries.numbers[move]] for move in line]

    def _ways_here(self, state: State) -> Iterator[tuple[Entry, Moves, Moves]]:
        """Yield each entry, reply and symmetry that lead to this board."""
        images = self.symmetries.images(self.symmetries.board(state))
        for symmetry, image in zip(self.symmetries.all, images, strict=True):
            if "2" not in image and image in self._entries:  # the opening
                yield self._entries[image], [], symmetry
            for n, cell in enumerate(self.symmetries.cells):
                if image[n] == "2" and (
                    entry := self._entries.get(f"{image[:n]}.{image[n + 1 :]}")
                ):
                    yield entry, [cell], symmetry


def shipped_for(state: State) -> Book | None:
    spec, _ = optional.origin(state) or ("", "")
    return _book(spec) if spec in SHIPPED else None


@cache
def _book(spec: str) -> Book:
    return Book(noughts.position(spec), SHIPPED[spec])
