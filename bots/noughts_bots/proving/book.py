"""A shipped proof of a game of lines, used as an opening book that cannot be left."""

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
        """Whether player 2 is to move, in a position that the proof covers."""
        images = self.symmetries.images(self.symmetries.board(state))
        return state.player == 2 and any(image in self._entries for image in images)

    def answer(self, state: State, rng: Random) -> Moves:
        """Player 1's answer, under one of the symmetries that fit. Empty if there is none."""
        symmetries, found = self.symmetries, list[tuple[Entry, Moves, Moves]]()
        if state.player != 1:
            return []
        for cells, image in zip(
            symmetries.all, symmetries.images(symmetries.board(state)), strict=True
        ):
            # Any of player 2's marks may have been the reply.
            earlier = [
                (f"{image[:n]}.{image[n + 1 :]}", [symmetries.cells[n]])
                for n, held in enumerate(image)
                if held == "2"
            ]
            found += [
                (self._entries[board], reply, cells)
                for board, reply in earlier or [(image, [])]
                if board in self._entries
            ]
        if not found:
            return []
        entry, reply, cells = rng.choice(found)
        line = next(answer for given, answer in entry.answers() if given == reply)
        return [cells[symmetries.numbers[move]] for move in line]


def shipped_for(state: State) -> Book | None:
    spec, _ = optional.origin(state) or ("", "")
    return _book(spec) if spec in SHIPPED else None


@cache
def _book(spec: str) -> Book:
    return Book(noughts.position(spec), SHIPPED[spec])
