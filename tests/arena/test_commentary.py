import pytest

from noughts.arena.commentary import situation
from noughts.arena.seating import PERSON, seats_for
from noughts.arena.table import Table
from noughts.loading.variants import set_up


@pytest.mark.parametrize(("opener", "winner", "loser"), [(0, 1, 2), (1, 2, 1)])
def test_where_marks_belong_to_nobody_the_winner_is_called_by_name(opener, winner, loser):
    table = Table(set_up("wild"), seats_for(PERSON, PERSON), opener=opener)
    for move in ("a1=X", "b1=X", "c1=X"):
        table.play(move)
    assert situation(table) == f"Player {winner} wins against Player {loser}."
