import subprocess
import sys
from functools import cache

import pytest

import noughts
from games import SMALL, Nim, keeps_the_result, reference, unfinished, value


@cache
def plies(state):
    """The moves left in a decided game, when the winner hurries and the loser holds out."""
    if state.is_over:
        return 0
    keeping = [plies(state.play(m)) for m in state.legal_moves if keeps_the_result(state, m)]
    return 1 + (min if value(state, state.player) > 0 else max)(keeping)


@pytest.mark.slow
@pytest.mark.parametrize("variant", SMALL)
def test_the_solver_agrees_with_plain_minimax_everywhere(variant):
    for state in unfinished(variant):
        solution = noughts.solve(state)
        assert solution.value == value(state, state.player)
        assert solution.best == [m for m in state.legal_moves if keeps_the_result(state, m)]
        assert not solution.value or solution.plies == plies(state)


def test_nim_is_lost_on_a_multiple_of_four():
    assert [n for n in range(1, 21) if noughts.solve(Nim(n)).value < 0] == [4, 8, 12, 16, 20]


def open_cells(known):
    state = noughts.position("ultimate", moves=known["moves"])
    grids = [grid for band in state.layout for grid in band]
    live = [grid for grid, owner in zip(grids, state.owners, strict=True) if owner is None]
    return sum(not state.cells[name] for grid in live for row in grid for name in row)


@pytest.mark.slow
def test_ultimate_endgames_solve_to_their_known_values():
    for known in sorted(reference("ultimate-endgames"), key=open_cells)[:5]:
        solution = noughts.solve(noughts.position("ultimate", moves=known["moves"]), limit=10**7)
        assert (solution.value, sorted(solution.best)) == (known["value"], sorted(known["best"]))


def test_a_large_game_is_refused():
    with pytest.raises(noughts.TooLarge, match="too large"):
        noughts.solve("ultimate", limit=1000)


def test_a_move_by_a_textbook_bot_loads_nothing_heavy():
    code = """if True:
        import sys, noughts
        noughts.analyse("ultimate", "alpha-beta:depth=2"), noughts.best_move("....X....")
        print(*{"numpy", "numba", "matplotlib", "ipywidgets", "anywidget"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
