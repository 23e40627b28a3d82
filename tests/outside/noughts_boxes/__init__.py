"""A plugin as a stranger would write it, with a game in which a player may move twice running."""

from dataclasses import dataclass

import noughts


@dataclass(frozen=True)
class Boxes(noughts.State):
    sides: tuple[int, ...]  # how many each box still lacks
    lead: int = 0  # player 1's boxes less player 2's
    player: int = 1

    @property
    def legal_moves(self):
        return [box for box, lacking in enumerate(self.sides) if lacking]

    @property
    def winner(self):
        return None if any(self.sides) or not self.lead else 1 if self.lead > 0 else 2

    def play(self, box):
        sides = tuple(lacking - (n == box) for n, lacking in enumerate(self.sides))
        if sides[box]:
            return Boxes(sides, self.lead, self.opponent)
        return Boxes(sides, self.lead + (1 if self.player == 1 else -1), self.player)


def boxes(sides: str = "2231"):
    """Add a side to a box. Whoever closes a box takes it and moves again."""
    return Boxes(tuple(map(int, sides)))


@noughts.hookimpl
def noughts_variants():
    return {"boxes": boxes}


@noughts.hookimpl
def noughts_bots():
    return {"last": lambda state: state.legal_moves[-1]}
