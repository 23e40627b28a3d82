import pytest

import noughts


@pytest.mark.parametrize("size", ["", "rows=7,columns=8", "rows=10,columns=10"])
def test_the_rules_and_the_kernels_keep_the_contract(size):
    report = noughts.check_variant(f"connect-four:{size}")
    assert not report.findings, str(report)


def test_discs_fall_and_four_in_a_column_wins():
    state = noughts.position("connect-four", moves="d e d e d e d")
    assert (state.winner, state.cells["d3"], state.cells["e4"]) == (1, "X", "O")
    assert len(state.lines) == 69


def test_the_bot_beats_random_and_the_engine_beats_the_bot():
    assert noughts.match("connect-four", "stacker", "random", games=20).wins >= 17
    assert noughts.match("connect-four", "engine:simulations=3000", "stacker", games=6).wins >= 5
