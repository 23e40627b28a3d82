"""A game's traits: how they are declared, their defaults, and their test in `check_variant`."""

from dataclasses import dataclass, replace
from random import Random

import pytest

import noughts
from chance_games import Coins, DiceNim, dots
from games import Nim
from noughts import optional
from noughts.core.proxy import StateProxy
from noughts.loading.aima import AimaState
from noughts.search.tree_games import TreeGame, TreeNode
from noughts_variants.board import Board


def traits(state):
    return {name for name in optional.TRAITS if getattr(optional, name)(state)}


class Proxy(StateProxy):
    __slots__ = ()

    def __init__(self, state):
        self._original = state


@dataclass(frozen=True)
class Pile(Nim):
    stones: int = 6

    def play(self, move):
        return replace(self, stones=self.stones - move, player=self.opponent)


class OwnUtility(Pile):
    def utility(self, player):
        return 0 if self.stones else 1 if self.winner == player else -1


class Doubled(OwnUtility):
    def utility(self, player):
        return 2 * super().utility(player)


class Again(Pile):
    def play(self, move):
        return replace(super().play(move), player=self.player if move == 2 else self.opponent)


class Passing(Pile):
    can_repeat = True

    @property
    def legal_moves(self):
        return [0, *super().legal_moves] if self.stones else []


class Stuck(Passing):
    legal_moves = (0,)


@dataclass(frozen=True)
class Row(noughts.State):
    """Two marks side by side win."""

    marks: tuple = (None,) * 5
    player: int = 1
    lines = (("a", "b"), ("b", "c"), ("c", "d"), ("d", "e"))
    is_game_of_lines = True

    @property
    def cells(self):
        return dict(zip("abcde", self.marks, strict=True))

    @property
    def winner(self):
        filled = any(self.cells[a] and self.cells[a] == self.cells[b] for a, b in self.lines)
        return self.opponent if filled else None

    @property
    def legal_moves(self):
        return [] if self.winner else [cell for cell, mark in self.cells.items() if not mark]

    def play(self, move):
        marks = self.cells | {move: self.mark(self.player)}
        return replace(self, marks=tuple(marks.values()), player=self.opponent)


def declaring(kind, **members):
    return type(kind.__name__, (kind,), members)


LEAF = TreeNode(1, 1)
LOPSIDED = TreeNode(1, 0, (TreeNode(1, 0, (LEAF, LEAF)), TreeNode(1, 0, (LEAF, LEAF), (1, 1))))


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        *((noughts.position(name), set()) for name in ("misere", "wild", "ultimate")),
        *((noughts.position(name), {"is_game_of_lines"}) for name in ("classic", "3d")),
        (noughts.position("slippery"), {"has_chance"}),
        (noughts.from_leaves([[1, 2], [3, 4]]), {"has_score"}),
        (noughts.from_leaves([[1, 2], noughts.chance([3, 4])]), {"has_score", "has_chance"}),
        (TreeGame(LOPSIDED), {"has_score", "has_chance", "has_extra_turns"}),
        (dots(1, 2), {"has_score", "has_extra_turns"}),
        (Pile(), set()),
        (DiceNim(), {"has_chance"}),
        (Coins(), {"has_score"}),
        (OwnUtility(), {"has_score"}),
        (declaring(OwnUtility, has_score=False)(), set()),
        (Passing(), {"can_repeat"}),
    ],
)
def test_traits_are_the_same_in_every_position_and_through_proxies(opening, expected):
    for seed in range(4):
        rng, states = Random(seed), [opening]
        while not states[-1].is_over:
            states.append(states[-1].play(rng.choice(states[-1].legal_moves)))
        for state in states:
            assert traits(state) == traits(Proxy(state)) == traits(AimaState(state)) == expected


@pytest.mark.parametrize(
    ("variant", "trait"),
    [
        (declaring(DiceNim, has_chance=False), "has_chance"),
        (declaring(Doubled, has_score=False), "has_score"),
        (declaring(Again, has_extra_turns=False), "has_extra_turns"),
        (declaring(Passing, can_repeat=False), "can_repeat"),
        (declaring(Pile, has_score=property(lambda self: self.stones > 2)), "has_score"),
        (declaring(Pile, has_score=lambda self: True), "has_score"),
        (declaring(Pile, is_game_of_lines=True), "is_game_of_lines"),
        (declaring(Row, winner=None), "is_game_of_lines"),
        (declaring(Row, opponent=1), "is_game_of_lines"),
    ],
)
def test_a_declaration_that_play_contradicts_fails_the_check(variant, trait):
    report = noughts.check_variant(variant)
    assert not report.passed and trait in report.findings[0].message


@pytest.mark.parametrize("trait", ["has_chance", "has_score", "has_extra_turns", "can_repeat"])
def test_a_trait_that_play_never_shows_gets_advice(trait, monkeypatch):
    monkeypatch.setattr("noughts.contracts.variant.can_isolate", lambda: False)
    report = noughts.check_variant(declaring(Pile, **{trait: True}))
    assert report.passed and [trait in finding.message for finding in report.findings] == [True]


@pytest.mark.parametrize("variant", [Again, Doubled, Passing, Stuck, Row])
def test_a_true_declaration_or_a_fitting_default_passes(variant, monkeypatch):
    monkeypatch.setattr("noughts.contracts.variant.can_isolate", lambda: False)
    assert not noughts.check_variant(variant).findings


@pytest.mark.parametrize(
    "bot", ["minimax:depth=5", "alpha-beta:depth=5,order,cache", "mcts", "rule-based"]
)
def test_the_bots_take_a_win_in_a_game_whose_positions_repeat(bot):
    assert noughts.analyse(Passing(3), bot).move == 3


def test_a_game_that_cannot_end_hangs_neither_a_bot_nor_the_solver():
    for bot in "mcts:simulations=2", "minimax:depth=500", "alpha-beta:depth=500,cache":
        found = noughts.analyse(Stuck(), bot)
        assert (found.value, bool(found.proven)) == (0, False)
    assert noughts.solve(Stuck()).value == 0


def test_an_undeclared_utility_is_proven_unless_it_turns_out_to_be_a_score():
    assert noughts.prove(OwnUtility(7)).value == 1
    with pytest.raises(noughts.NoughtsError, match="has a score"):
        noughts.prove(Doubled(7))


def test_a_proof_takes_no_short_cut_in_a_game_that_does_not_declare_lines(tmp_path, monkeypatch):
    noughts.prove("classic", out=tmp_path / "proof")
    monkeypatch.setattr(Board, "is_game_of_lines", False)
    proof = noughts.prove("classic", verify=tmp_path / "proof")
    assert not proof.passed and "is_game_of_lines = True" in proof.flaw
