import random
from dataclasses import dataclass

import pytest

import noughts


@pytest.mark.parametrize(
    ("variant", "centre", "corner", "edge"),
    [("morris", "win in 9", "draw", "loss in 8"), ("vanishing", "draw", "draw", "win in 13")],
)
def test_the_known_results(variant, centre, corner, edge):
    outcomes = {move: str(outcome) for move, outcome in noughts.solve(variant).outcomes}
    assert [outcomes[move] for move in ("b2", "a1", "b1")] == [centre, corner, edge]


def test_the_new_mark_may_not_go_where_the_oldest_was():
    state = noughts.position("vanishing", moves="a1 b1 c2 a2 a3 c3")
    assert state.legal_moves == ["c1", "b2", "b3"] and state.play("b3").cells["a1"] is None


@dataclass(frozen=True)
class Maze(noughts.State):
    """A random graph with scores and extra turns. A room is its player, its score and its exits."""

    rooms: tuple
    at: int
    can_repeat: bool

    player = property(lambda self: self.rooms[self.at][0])
    legal_moves = property(lambda self: list(self.rooms[self.at][2]))
    winner = None

    def utility(self, player):
        return self.rooms[self.at][1] * (1 if player == 1 else -1)

    def play(self, move):
        return Maze(self.rooms, move, self.can_repeat)


def values_by_looking_far_ahead(rooms):
    values = [0] * len(rooms)
    for _ in range(100):
        values = [
            (max if player == 1 else min)(values[to] for to in exits) if exits else score
            for player, score, exits in rooms
        ]
    return values


def test_retrograde_analysis_agrees_with_a_deep_search():
    rng = random.Random(0)
    for number in range(60):
        exits = [tuple(rng.sample(range(10), rng.choice([0, 1, 2, 3]))) for _ in range(10)]
        rooms = tuple((rng.randint(1, 2), rng.randint(-3, 3), one) for one in exits)
        for at, value in enumerate(values_by_looking_far_ahead(rooms)):
            state = Maze(rooms, at, can_repeat=number % 3 > 0)  # it need not be declared
            assert noughts.solve(state).value == (value if state.player == 1 else -value)


@pytest.mark.parametrize("bot", ["perfect", "hard", "expert"])
def test_a_won_game_is_won_without_delay(bot):
    for game in noughts.match("morris", bot, "perfect", games=4).games:
        assert game.winner == 1 and len(game.moves) <= 9


@pytest.mark.slow
def test_check_refuses_a_bot_that_keeps_a_win_for_ever():
    def idle(state):
        return noughts.solve(state).best[0]

    assert "never does" in noughts.check(idle, "morris").message
    assert noughts.check("perfect", "morris").passed
