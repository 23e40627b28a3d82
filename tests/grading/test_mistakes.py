"""The checker names what is wrong, and accuses nobody else."""

import pytest

import noughts
import specimens
from games import keeps_the_result, value

WRITTEN_AS = {
    "bound-as-tie": ["negamax:", "pair:"],
    "window-not-swapped": ["negamax:", "Unswapped"],
    "best-starts-at-zero": ["negamax:", "pair:"],
    "draw-before-win": ["negamax:", "pair:"],
    "no-move-when-lost": ["negamax:", "flagged:"],
    "cache-without-bounds": ["negamax:", "pair:"],
    "wrong-side": ["pair:", "flagged:"],
    "too-shallow": ["negamax:", "pair:"],
    "misses-deadline": ["dawdler", "unpruned"],
    "mcts-wrong-side": ["tree_mcts:", "table_mcts:"],
    "mcts-draw-as-loss": ["tree_mcts:", "table_mcts:"],
    "no-deep-cutoffs": ["negamax:", "pair:"],
}


@pytest.mark.parametrize(
    ("mistake", "family"),
    [(m, family) for m, families in WRITTEN_AS.items() for family in families],
)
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
