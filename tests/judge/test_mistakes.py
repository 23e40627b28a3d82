"""The checker names what is wrong, and accuses nobody else."""

import re
from pathlib import Path

import pytest

import noughts
import specimens
from games import keeps_the_result, value
from noughts.judge.mistakes import MISTAKES

# `benchmarks/verdicts.py` tries each mistake in the other styles too.
WRITTEN_AS = {
    "bound-as-tie": "pair:",
    "window-not-swapped": "negamax:",
    "best-starts-at-zero": "pair:",
    "draw-before-win": "negamax:",
    "no-move-when-lost": "flagged:",
    "cache-without-bounds": "negamax:",
    "wrong-side": "flagged:",
    "too-shallow": "negamax:",
    "misses-deadline": "unpruned",
    "mcts-wrong-side": "tree_mcts:",
    "mcts-draw-as-loss": "table_mcts:",
    "no-deep-cutoffs": "negamax:",
}


@pytest.mark.parametrize(("mistake", "family"), WRITTEN_AS.items())
@pytest.mark.slow
def test_each_mistake_is_named_with_a_true_proof(mistake, family):
    bot = specimens.make(family + mistake * family.endswith(":"))
    report = noughts.check(bot, seconds=0.02 if mistake == "misses-deadline" else None)
    assert {finding.mistake for finding in report.findings} - {"delays-win"} == {mistake}
    assert report.passed == (mistake == "no-deep-cutoffs")
    for finding in report.findings:
        if finding.played and not finding.advice:
            state = noughts.position(moves=finding.moves)
            end = noughts.position(state, moves=[finding.played, *finding.line])
            assert finding.right == [m for m in state.legal_moves if keeps_the_result(state, m)]
            assert end.is_over and end.utility(state.player) < value(state, state.player)


def minimax_with(leaf=lambda state, me: state.utility(me), mine=max, theirs=min):
    def bot(state):
        known = {}

        def worth(after):
            if after not in known:
                best = mine if after.player == state.player else theirs
                below = (worth(after.play(move)) for move in after.legal_moves)
                known[after] = leaf(after, state.player) if after.is_over else best(below)
            return known[after]

        return max(state.legal_moves, key=lambda move: worth(state.play(move)))

    return bot


@pytest.mark.parametrize(
    ("bot", "hint"),
    [
        (minimax_with(leaf=lambda state, _: state.utility(state.player)), "who is state.player?"),
        (minimax_with(mine=min, theirs=max), "On whose turns"),
    ],
)
@pytest.mark.slow
def test_a_common_slip_gets_a_hint_and_no_name(bot, hint):
    (finding,) = noughts.check(bot).findings
    assert finding.mistake is None and hint in finding.hint


@pytest.mark.slow
def test_a_bot_that_knows_its_first_move_by_heart_is_judged_by_its_search():
    search = specimens.make("negamax:bound-as-tie")

    def bookish(state):
        wins = [move for move in state.legal_moves if state.play(move).winner]
        return wins[0] if wins else "b2" if len(state.legal_moves) == 9 else search(state)

    report = noughts.check(bookish)
    assert report.findings[0].mistake == "bound-as-tie" and len(report.effort.moves) == 1


def test_the_manual_lists_exactly_the_mistakes_of_the_table():
    manual = (Path(__file__).parents[2] / "docs/reference/reports.md").read_text("utf-8")
    table = manual.partition("## Mistakes")[2].partition("##")[0]
    assert set(re.findall(r"^\| `([a-z-]+)`", table, re.MULTILINE)) == set(MISTAKES)
