"""Checks of bots and of variants, in games with chance or a score."""

import json
from dataclasses import replace

import pytest

import noughts
from chance_games import Coins, DiceNim

pytestmark = pytest.mark.slow

ROLLS = DiceNim.chances.fget
SMALL = "slippery:rows=2,columns=3,line=2"
VERY_SLIPPERY = "slippery:rows=2,columns=3,line=3,miss=0.6"
EXPECTIMAX = """
def value(state, me):
    if state.is_over:
        return state.utility(me)
    if state.chances:
        return sum(p * value(state.play(move), me) for move, p in state.chances.items())
    values = [value(state.play(move), me) for move in state.legal_moves]
    return max(values) if state.player == me else min(values)

def bot(state):
    return max(state.legal_moves, key=lambda move: value(state.play(move), state.player))
"""
NEGAMAX = """
def value(state):
    if state.is_over:
        return state.utility(state.player)
    values = {move: seen_by(state.player, state.play(move)) for move in state.legal_moves}
    if state.chances:
        return sum(state.chances[move] * values[move] for move in values)
    return max(values.values())

def seen_by(player, state):
    return value(state) if state.player == player else -value(state)

def bot(state):
    return max(state.legal_moves, key=lambda move: seen_by(state.player, state.play(move)))
"""
RIGHT = [
    EXPECTIMAX,
    NEGAMAX,
    EXPECTIMAX.replace("state.utility(me)", "100 * state.utility(me)"),
    "from functools import cache\n@cache" + EXPECTIMAX,
]
SLIPS = [
    ("if state.chances:", "if False:", "backup"),
    ("sum(p * value", "sum(value", "backup"),
    ("sum(p * value", "max(p * value", "backup"),
    ("state.chances.items())", "list(state.chances.items())[:1])", "moves"),
    ("else min(values)", "else max(values)", "backup"),
    ("state.utility(me)", "state.utility(state.player)", "leaf"),
]


def checked(tmp_path, code, *arguments, **settings):
    (file := tmp_path / "mine.py").write_text(code)
    return noughts.check(f"{file}::bot", *arguments, **settings)


@pytest.mark.parametrize("code", RIGHT, ids=range(len(RIGHT)))
def test_a_right_expectimax_passes_in_any_style(tmp_path, code):
    for settings in {"expect": "expectimax"}, {"variant": SMALL}, {"variant": DiceNim}:
        assert not (report := checked(tmp_path, code, **settings)).findings, report


@pytest.mark.parametrize(("old", "new", "step"), SLIPS)
@pytest.mark.parametrize("settings", [{"expect": "expectimax"}, {"variant": VERY_SLIPPERY}])
def test_a_slip_is_traced_to_its_call(tmp_path, old, new, step, settings):
    report = checked(tmp_path, EXPECTIMAX.replace(old, new), **settings)
    culprit = report.findings[0].culprit
    assert culprit and (culprit.function, culprit.step) == ("value", step), report
    assert report.findings[0].mistake is None and report.share < 1


def test_a_win_by_less_than_could_be_had_fails(tmp_path):
    assert checked(tmp_path, EXPECTIMAX, Coins).passed
    content = "{me: 1, None: 0}.get(state.winner, -1)"
    (finding,) = checked(tmp_path, EXPECTIMAX.replace("state.utility(me)", content), Coins).findings
    assert "plays a worse move" in finding.message and finding.culprit.step == "leaf"


def test_the_built_in_expectimax_is_right_in_every_position_of_slippery():
    report = noughts.check("expectimax", "slippery")
    assert report.passed and "all 4,520 positions" in report.headline


@pytest.mark.parametrize(
    ("base", "member", "code", "words"),
    [
        (
            DiceNim,
            "chances",
            property(lambda s: dict.fromkeys(ROLLS(s), 0.3)),
            "0.9",
        ),
        (DiceNim, "legal_moves", property(lambda s: [1] * bool(s.stones)), "the same moves"),
        (Coins, "utility", lambda s, player: 0 if s.row else 2, "zero-sum"),
        (Coins, "winner", None, "whoever's utility is above 0"),
    ],
)
def test_check_variant_holds_the_numbers_to_the_contract(monkeypatch, base, member, code, words):
    assert not noughts.check_variant(base).findings
    monkeypatch.setattr(base, member, code)
    assert words in str(report := noughts.check_variant(base)) and not report.passed


def test_check_variant_sees_a_player_change_before_chance(monkeypatch):
    play = DiceNim.play
    monkeypatch.setattr(DiceNim, "play", lambda s, move: replace(play(s, move), player=s.opponent))
    assert "the one who moved last" in str(noughts.check_variant(DiceNim))


def test_check_variant_has_a_command(cli):
    assert cli("new", "variant", "mine").returncode == 0
    for variant in "slippery", "mine.py":
        assert json.loads(cli("check-variant", variant, "--json").stdout)["passed"]
    assert cli("check-variant", "slipery").returncode == 2
