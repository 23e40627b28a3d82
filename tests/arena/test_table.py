import pytest

from noughts import IllegalMove
from noughts.arena.seating import seats_for
from noughts.arena.table import Table
from noughts.loading.variants import set_up
from noughts.runners.runner import Clock


def first_free(state):
    return state.legal_moves[0]


def table_against(bot, opener=0):
    return Table(set_up("classic"), seats_for("person", bot), opener)


def play(table, moves):
    for move in moves.split():
        table.play(move)
        while request := table.request():
            table.answer(request, request.think(Clock()))


def test_a_person_cannot_move_for_the_bot():
    table = table_against(first_free)
    table.play("b2")
    with pytest.raises(IllegalMove, match="first_free's turn"):
        table.play("a1")


def test_undo_takes_back_the_reply_too_and_redo_restores_both():
    table = table_against(first_free)
    play(table, "b2 c3")
    table.undo()
    assert table.moves == ["b2", "a1"]
    table.redo()
    assert table.moves == ["b2", "a1", "c3", "b1"]


def test_an_answer_to_a_position_that_has_passed_is_dropped():
    table = table_against(first_free)
    table.play("b2")
    request = table.request()
    table.restart()
    table.answer(request, request.think(Clock()))
    assert table.moves == []


def test_the_score_runs_across_games_and_an_undone_win_does_not_count():
    table = table_against(first_free)
    for _ in range(2):
        table.restart()
        play(table, "a3 b3 c3")
    assert table.score[table.seats[0]] == 2
    table.undo()
    assert table.score[table.seats[0]] == 1
