"""Boards and moves as people type them."""

import pytest

import noughts
from games import keeps_the_result, nim, random_game, unfinished
from noughts import NoughtsError, best_move, position, winning_mark


@pytest.mark.parametrize(
    "board",
    [
        "XO./.X./...",
        "xo..x....",
        "X0-/-x-/---",
        "XO_ _X_ ___",
        "X O .\r\n. X .\r\n. . .\r\n",
        "\n  X|O|.\n  .|X|.\n  .|.|.\n",
        "X|O| \n-+-+-\n |X| \n-+-+-\n | | ",
        "X,O,.,.,X,.,.,.,.",
        "X,O,,,X,,,,",
        "  a b c\n1 X O .\n2 . X .\n3 . . .",
        ["X", "O", None, "", "x", " ", None, None, None],
        [["X", "O", ""], [" ", "X", None], [None, None, None]],
        ["XO.", ".X.", "..."],
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(board):
    assert position("classic", board=board) == position("classic", moves="a1 b1 b2")


@pytest.mark.parametrize("moves", ["B2 A1", "b2,a1", " b2 ,\ta1\n", ["b2", "A1"]])
def test_moves_read_the_same_however_they_are_typed(moves):
    assert position("classic", moves=moves) == position("classic").play("b2").play("a1")


def test_wild_moves_may_be_typed_loosely():
    assert position("wild", moves="B2=x, a1 = 0 c3o") == position("wild", moves="b2=X a1=O c3=O")


@pytest.mark.parametrize(
    ("variant", "given", "cause"),
    [
        ("classic", {"board": "XO./.X."}, "6 cells"),
        ("classic", {"board": "XX./.X./..."}, "3 X and 0 O"),
        ("classic", {"board": "XXX/OOO/..."}, "two winners"),
        ("classic", {"board": "XQ./.../..."}, "'Q' is not a mark"),
        ("classic", {"board": "XO/..X./..."}, "Row 1"),
        ("classic", {"board": "." * 100_000}, "characters long"),
        ("classic", {"moves": "b2 b2"}, "Move 2: b2 is taken by X"),
        ("classic", {"moves": "a1 a2 b1 b2 c1 c2"}, "game is over and X has won"),
        ("wild", {"moves": "b2"}, "b2=X or b2=O"),
        ("ultimate", {"moves": "e5 a1"}, "not in a board where you may play"),
        ("ultimate", {"board": "." * 81}, "Give the moves"),
        ("clasic", {}, "Did you mean classic"),
        ("classic:sise=4", {}, "Did you mean size"),
        ("mcts", {}, "That is a bot"),
        (nim, {"moves": "4"}, "Moves: 1 2 3"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(variant, given, cause):
    with pytest.raises(NoughtsError, match=cause):
        position(variant, **given)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["classic", "classic:first=O"])
def test_best_move_keeps_the_result_for_either_mark_whoever_opened(variant):
    for state in unfinished(variant):
        index = best_move(list(state.cells.values()), state.mark(state.player))
        assert keeps_the_result(state, list(state.cells)[index])


@pytest.mark.parametrize(
    ("board", "mark", "right"),
    [
        ("XXO/OX./O..", "X", {7, 8}),
        (".X./.O./OXX", "O", {2}),
        ("XO./XX./O.O", "x", {5}),
        (".../XOO/.X.", "X", {6}),
    ],
)
def test_best_move_gets_right_what_other_bots_got_wrong(board, mark, right):
    assert best_move(board, mark) in right


@pytest.mark.parametrize(
    ("board", "mark", "cause"),
    [
        ("XXX/OO./...", "O", "game is over"),
        ("X........", "X", "not X's turn"),
        ("." * 9, "Z", "'Z'"),
    ],
)
def test_best_move_says_why_there_is_no_move(board, mark, cause):
    with pytest.raises(NoughtsError, match=cause):
        best_move(board, mark)


def test_winning_mark_names_the_mark_with_a_line():
    assert winning_mark(["X", "X", "X", "O", "O", None, None, None, None]) == "X"
    assert winning_mark("OOO/XX./...") == "O"
    assert winning_mark("XXX/OO./O..") == "X"
    assert winning_mark("XOX/XOO/OXX") is None


def test_a_printed_board_can_be_typed_back():
    for state in random_game("classic:size=11", 0):
        printed = str(state).rpartition("\n")[0]
        assert noughts.position("classic:size=11", board=printed) == state
