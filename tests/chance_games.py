"""Games with chance or a score, and slow obvious searches of them."""

import runpy
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

import noughts

EXAMPLE = Path(__file__).parents[1] / "examples/dots-and-boxes/noughts_dots_and_boxes.py"


def dots(rows, columns):
    return runpy.run_path(str(EXAMPLE))["dots_and_boxes"](rows, columns)


@dataclass(frozen=True)
class Coins(noughts.State):
    """Take a coin from either end of a row. The result is the lead."""

    row: tuple = (3, 9, 1, 2, 7, 4)
    lead: int = 0
    player: int = 1

    @property
    def legal_moves(self):
        return ["left", "right"][: len(self.row)]

    def play(self, move):
        coin, *rest = self.row if move == "left" else (self.row[-1], *self.row[:-1])
        return Coins(tuple(rest), self.lead + coin * (3 - 2 * self.player), self.opponent)

    def evaluate(self, player):
        return self.lead * (3 - 2 * player)

    def utility(self, player):
        return 0 if self.row else self.evaluate(player)

    @property
    def winner(self):
        return next((player for player in (1, 2) if self.utility(player) > 0), None)


@dataclass(frozen=True)
class DiceNim(noughts.State):
    """A die says how many stones may be taken at most. So chance opens the game."""

    stones: int = 8
    most: int = 0
    player: int = 2

    @property
    def chances(self):
        return {f"d{n}": 1 / 3 for n in (1, 2, 3)} if self.stones and not self.most else {}

    @property
    def legal_moves(self):
        return list(self.chances or range(1, min(self.most, self.stones) + 1))

    def play(self, move):
        if self.chances:
            return DiceNim(self.stones, int(move[1]), self.opponent)
        return DiceNim(self.stones - move, 0, self.player)

    @property
    def winner(self):
        return None if self.stones else self.player


@cache
def exact(state, me):
    """In fractions, so with no rounding."""
    if state.is_over:
        return Fraction(state.utility(me))
    values = {move: exact(state.play(move), me) for move in state.legal_moves}
    if state.chances:
        return sum(Fraction(p).limit_denominator(999) * values[m] for m, p in state.chances.items())
    return (max if state.player == me else min)(values.values())


def best_moves(state):
    value = exact(state, state.player)
    return [move for move in state.legal_moves if exact(state.play(move), state.player) == value]
