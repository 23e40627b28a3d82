"""The exercise `kayles` goes by the game, and not by how its states and moves are written."""

from dataclasses import dataclass, replace
from itertools import pairwise

import pytest

import noughts


@dataclass(frozen=True)
class Text(noughts.State):
    row: str
    player: int = 1

    @property
    def legal_moves(self):
        places = range(len(self.row))
        return [f"{n}+{k}" for k in (1, 2) for n in places if self.row[n : n + k] == "|" * k]

    @property
    def winner(self):
        return None if "|" in self.row else self.opponent

    def play(self, move):
        n, k = map(int, move.split("+"))
        return replace(self, row=self.row[:n] + "." * k + self.row[n + k :], player=self.opponent)


@dataclass(frozen=True)
class Numbers(noughts.State):
    standing: tuple[int, ...]
    player: int = 1

    @property
    def legal_moves(self):
        pairs = [pair for pair in pairwise(self.standing) if self.are_neighbours(*pair)]
        return [*pairs, *zip(self.standing)]

    def are_neighbours(self, left, right):
        return right == left + 1

    @property
    def winner(self):
        return None if self.standing else self.opponent

    def play(self, move):
        return type(self)(tuple(pin for pin in self.standing if pin not in move), self.opponent)


class GapsClose(Numbers):
    def are_neighbours(self, left, right):
        return True


class OnlySingles(Numbers):
    def are_neighbours(self, left, right):
        return False


class LastLoses(Numbers):
    @property
    def winner(self):
        return None if self.standing else self.player


class FirstAlwaysWins(Numbers):
    @property
    def winner(self):
        return None if self.standing else 1


class NeverHandsOver(Numbers):
    def play(self, move):
        after = super().play(move)
        return replace(after, player=1) if after.standing else after


def variant_of(kind):
    return lambda pins=7: kind(tuple(range(pins)))


@pytest.mark.parametrize("answer", [lambda pins=5: Text("|" * pins), variant_of(Numbers)])
def test_kayles_passes_in_any_notation(answer):
    verdict = noughts.verify("kayles", answer)
    assert verdict.passed, verdict


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (variant_of(GapsClose), "3 pins can be played in 10 ways, and yours in 11"),
        (variant_of(OnlySingles), "should have 3 moves, and has 2"),
        (variant_of(LastLoses), "so should win, but `winner` is 2"),
        (variant_of(FirstAlwaysWins), "so should win, but `winner` is 1"),
        (variant_of(NeverHandsOver), "take turns"),
        (lambda pins=7: Text("|" * 7), "1 pin should have 1 move, and has 13"),
        (lambda pins=7: Numbers(list(range(pins))), "holds a list"),
        (lambda pins=7: Numbers, "should return a noughts.State"),
    ],
)
def test_another_game_is_told_which_rule_differs(answer, said):
    verdict = noughts.verify("kayles", answer)
    assert not verdict.passed and said in verdict.message, verdict
