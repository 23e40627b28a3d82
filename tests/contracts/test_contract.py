import random
from dataclasses import dataclass, field
from functools import cached_property

import pytest

import noughts
from games import VARIANTS, Nim, nim


@dataclass(frozen=True)
class Sound(Nim):
    stones: int = 9

    def play(self, move):
        return type(self)(self.stones - int(move), self.opponent)


class Changing(Sound):
    def play(self, move):
        object.__setattr__(self, "stones", self.stones - move)
        return Changing(self.stones, self.opponent)


class Shuffled(Sound):
    @property
    def legal_moves(self):
        return random.sample(moves := super().legal_moves, len(moves))


class FromASet(Sound):
    @property
    def legal_moves(self):
        return list({"0" * zeros + str(n) for n in super().legal_moves for zeros in range(5)})


class HashedByIdentity(Sound):
    __hash__ = object.__hash__


@dataclass(frozen=True)
class Forgetful(Sound):
    player: int = field(default=1, compare=False)


class Misparsed(Sound):
    def parse(self, text):
        return text


class PlaysOn(Sound):
    @property
    def winner(self):
        return 1 if self.stones < 4 else None


class Endless(Sound):
    def play(self, move):
        return Endless(self.stones + move, self.opponent)


class Circular(Sound):
    def play(self, move):
        return Circular(9, self.opponent)


class Overconfident(Sound):
    def evaluate(self, player):
        return self.stones


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant", [*VARIANTS, "classic:size=7", "ultimate:tiebreak=boards", nim, Sound]
)
def test_sound_variants_pass(variant):
    report = noughts.check_variant(variant)
    assert not report.findings, str(report)


@pytest.mark.parametrize(
    ("variant", "fault"),
    [
        (Changing, "changes the state"),
        (Shuffled, "order is unstable"),
        (FromASet, "differs in another process"),
        (HashedByIdentity, "unequal hashes"),
        (Forgetful, "equal but play differently"),
        (Misparsed, "does not parse back"),
        (PlaysOn, "moves after the end"),
        (Endless, "never end"),
        (Circular, "never end"),
        (Overconfident, "strictly between"),
        (lambda: 5, "not a State"),
    ],
)
def test_each_broken_promise_is_found(variant, fault):
    report = noughts.check_variant(variant)
    assert not report.passed and fault in str(report)


@pytest.mark.parametrize(
    ("added", "fault", "fails"),
    [
        ({"levels": {"normal": "random"}}, "no key 'normal'", True),
        ({"levels": {"easy": "randon"}}, "Did you mean random?", True),
        ({"levels": lambda self: {}}, "levels needs @property", False),
        ({"cells": {"a1": None}, "layout": ["a1"]}, "layout is not drawn", True),
        ({"cells": {"a1": "."}, "layout": [["a1"]]}, "An empty cell holds None", True),
        ({"cells": {"a1": None, "b1": None}, "layout": [["a1"]]}, "b1 is not in layout", False),
        ({"cells": {"a1": "Yellow"}, "layout": [["a1"]]}, "will not fit", False),
        ({"evaluate": lambda self, player: 0.5}, "both players at once", False),
        ({"evaluate": lambda self, player: -self.utility(player) / 2}, "its sign", False),
    ],
)
def test_a_slip_in_what_is_optional_is_found(added, fault, fails):
    report = noughts.check_variant(type("Slipped", (Sound,), added))
    assert report.passed != fails and fault in str(report)


def test_a_variant_from_a_cell_may_use_cached_property():
    class Remembering(Sound):
        winner = cached_property(Sound.winner.fget)

    assert noughts.check_variant(Remembering).passed
