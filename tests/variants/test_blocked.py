import pytest

import noughts
from noughts.plugins.specs import items, spec_of


@pytest.mark.slow
@pytest.mark.parametrize(
    "spec",
    [
        "classic:size=4,blocked=b2+c3,handicap=a1",
        "misere:blocked=b2",
        "wild:blocked=a1,handicap=b2=O",
        "3d:size=3,blocked=2b2",
    ],
)
def test_the_rules_and_kernels_keep_the_contract(spec, monkeypatch):
    monkeypatch.setattr("noughts.contracts.variant.POSITIONS", 200)
    assert noughts.check_variant(spec).passed


def test_no_line_runs_through_a_blocked_cell():
    state = noughts.position("classic:blocked= B2")
    assert len(state.lines) == 4 and state == noughts.position(board=".../.#./...")
    with pytest.raises(noughts.IllegalMove, match="b2 is blocked"):
        state.play("b2")


def test_a_handicap_is_the_second_players_and_takes_no_turn():
    state = noughts.position("classic:size=4,handicap=a1+d4+b1=X", moves="c3")
    assert state.player == 2 and [state.cells[name] for name in ("a1", "b1")] == ["O", "X"]
    assert eval(repr(state)) == state


@pytest.mark.parametrize(
    ("spec", "board", "why"),
    [
        ("classic:blocked=z9", None, "the cells go from a1 to c3"),
        ("classic:blocked=a1,handicap=a1", None, "cannot be blocked and also"),
        ("classic:handicap=a1+b1+c1", None, "over before its first move"),
        ("wild:handicap=a1", None, "as in a1=X"),
        ("classic:blocked=a1", "X../.../...", "which is blocked"),
        ("classic:handicap=a1", "X../.../...", "lacks the handicap"),
        ("classic:size=21", None, "from 1 to 20"),
    ],
)
def test_a_bad_set_up_is_refused(spec, board, why):
    with pytest.raises(noughts.NoughtsError, match=why):
        noughts.position(spec, board=board)


def test_a_printed_board_of_twenty_reads_back():
    state = noughts.position("classic:size=20,blocked=j10", moves="t20 a1")
    assert noughts.position("classic:size=20", board=str(state).rpartition("\n")[0]) == state


def test_a_value_may_hold_commas():
    assert items('a=f(1,g(2,3)),b="x,y",c') == ["a=f(1,g(2,3))", 'b="x,y"', "c"]
    spec = spec_of("classic", {"blocked": "a1,b1"})
    assert noughts.position(spec) == noughts.position("classic:blocked=a1+b1")
