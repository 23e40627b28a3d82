import copy
import pickle
from collections import Counter

import pytest

import noughts
from games import VARIANTS, random_game
from noughts import IllegalMove, NoughtsError, position

SIZED = [*VARIANTS, "classic:rows=4,columns=7", "misere:size=4,first=O", "ultimate:tiebreak=boards"]


def line_sum(cells, lines, mark):
    total = 0
    for line in lines:
        held = Counter(cells[name] for name in line if cells[name] is not None)
        if len(held) == 1 and "" not in held:
            ((owner, count),) = held.items()
            total += 10 ** (count - 1) * (1 if owner == mark else -1)
    return total


def same_order(pairs):
    """Whether the second of each pair rises, and stays level, just as the first does."""
    return sorted(set(pairs)) == list(
        zip(*(sorted(set(c)) for c in zip(*pairs, strict=True)), strict=True)
    )


@pytest.mark.parametrize("variant", SIZED)
def test_states_keep_the_contract_through_random_games(variant):
    for state in (state for seed in range(5) for state in random_game(variant, seed)):
        assert -1 < state.evaluate(1) == -state.evaluate(2) < 1
        assert state.is_over == (not state.legal_moves)
        order = list(state.cells)
        assert state.legal_moves == sorted(
            state.legal_moves, key=lambda m: order.index(m.split("=")[0])
        )
        for twin in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state), eval(repr(state))):
            assert twin == state and hash(twin) == hash(state)
            assert (twin.legal_moves, twin.evaluate(1)) == (state.legal_moves, state.evaluate(1))


@pytest.mark.parametrize(
    ("variant", "sign"), [("classic:size=6", 1), ("3d", 1), ("misere:size=4", -1)]
)
def test_evaluate_follows_the_sum_over_open_lines(variant, sign):
    states = [state for seed in range(10) for state in random_game(variant, seed)[:-1]]
    assert same_order([(sign * line_sum(s.cells, s.lines, "X"), s.evaluate(1)) for s in states])


def test_in_ultimate_a_line_of_boards_counts_a_hundred_times_a_line_of_cells():
    small = position("classic")

    def total(state):
        owners = dict(zip(small.cells, state.owners, strict=True))
        return line_sum(state.cells, state.lines, "X") + 100 * line_sum(owners, small.lines, "X")

    states = [state for seed in range(20) for state in random_game("ultimate", seed)[:-1]]
    assert same_order([(total(state), state.evaluate(1)) for state in states])


def test_being_sent_to_a_won_board_frees_the_move():
    state = position("ultimate", moves="d4 b2 e4 e2 f4 h2")
    assert state.owners[4] == "X"
    assert len(state.legal_moves) == 81 - 9 - 3


def test_the_tiebreak_gives_a_game_without_a_line_to_whoever_won_more_boards():
    decided = 0
    for seed in range(60):
        plain, counted = (
            random_game(v, seed)[-1] for v in ("ultimate", "ultimate:tiebreak=boards")
        )
        lead = counted.owners.count("X") - counted.owners.count("O")
        assert counted.winner == (plain.winner or (None if not lead else 1 if lead > 0 else 2))
        decided += counted.winner != plain.winner
    assert decided


def test_wild_offers_x_before_o_and_a_line_counts_for_whoever_completes_it():
    assert position("wild").legal_moves[:3] == ["a1=X", "a1=O", "b1=X"]
    assert position("wild", moves="a1=O b1=O c1=O").winner == 1
    assert position("wild-misere", moves="a1=O b1=O c1=O").winner == 2


def test_first_o_gives_player_1_the_o():
    state = position("classic:first=O", moves="b2")
    assert (state.mark(1), state.cells["b2"], state.player) == ("O", "O", 2)


@pytest.mark.parametrize("variant", VARIANTS)
def test_play_itself_refuses_an_illegal_move(variant):
    opening, *_, last = random_game(variant, 0)
    move = opening.legal_moves[0]
    for state, bad, cause in [
        (opening.play(move), move, "taken by X"),
        (opening, "z99", "not a cell"),
        (opening, None, "not a cell"),
        (opening, [1], "not a cell"),
        (last, move, "game is over"),
    ]:
        with pytest.raises(IllegalMove, match=cause):
            state.play(bad)


def test_changing_the_list_of_moves_does_not_change_the_state():
    state = position("classic")
    state.legal_moves.clear()
    assert len(noughts.position("classic").legal_moves) == 9


@pytest.mark.parametrize(
    "spec", ["classic:size=21", "classic:size=0", "classic:line=4", "3d:size=99", "classic:first=Z"]
)
def test_an_impossible_option_is_refused(spec):
    with pytest.raises(NoughtsError):
        position(spec)
