import json
import random
import time
from dataclasses import dataclass

import pytest

import noughts
from games import Nim
from noughts import NoughtsError, match


def test_sides_swap_each_game_and_the_counts_are_the_first_bots():
    result = match("wild", "perfect", "hard", games=5)  # whoever opens wild wins it
    assert [game.players[0] for game in result.games] == ["perfect", "hard"] * 2 + ["perfect"]
    assert (result.wins, result.draws, result.losses) == (3, 0, 2)


def test_the_same_seed_gives_the_same_games_even_with_the_global_random():
    def rng(state):
        return random.choice(state.legal_moves)

    one, again, other = (match("3d", rng, "easy", games=4, seed=seed).games for seed in (1, 1, 2))
    assert one == again != other


def test_a_class_is_made_once_a_game_with_its_options():
    made = []

    @noughts.bot
    class Counting:
        def __init__(self, step: int = 1):
            made.append(step)

        def __call__(self, state):
            return state.legal_moves[0]

    match("classic", "counting:step=7", "random", games=3)
    assert made == [7, 7, 7]


def first_move(state):
    return state.legal_moves[0]


def last_move(state):
    return state.legal_moves[-1]


def test_two_games_played_twenty_times_each_are_as_sure_as_two_games():
    two, forty = (match("classic", "alpha-beta:depth=2", first_move, games=n) for n in (2, 40))
    assert (forty.wins, forty.repeats, forty.significant) == (40, 38, False)
    assert forty.interval == two.interval == pytest.approx((0.3424, 1), abs=1e-4)  # Wilson, 2 of 2
    assert "2 different games and 38 repeats" in str(forty) and "openings=True" in str(forty)
    assert "repeat" not in str(two)


def test_games_that_repeat_by_chance_leave_the_true_score_in_the_interval():
    def greedy(state):
        return state.legal_moves[0 if random.random() < 0.1 else -1]

    # It wins at once 9 times in 10 as player 1, and nearly always as player 2: in few ways.
    result = match(Nim(3), greedy, first_move, games=400)
    assert result.interval[0] < result.score < result.interval[1] and result.score > 0.9


def test_each_opening_is_played_from_both_sides_and_follows_the_seed():
    result, again, other = (
        match("classic", first_move, last_move, games=20, seed=seed, openings=True)
        for seed in (1, 1, 2)
    )
    begun = [tuple(game.moves[:2]) for game in result.games]
    assert begun[::2] == begun[1::2] and len(set(begun)) == 10
    assert result.games == again.games != other.games and result.repeats == 0
    assert {noughts.solve(game.states[2]).value for game in result.games} == {0}


def test_a_game_with_too_few_openings_still_says_that_it_repeats():
    result = match(Nim(2), first_move, last_move, games=10, openings=True)
    assert result.repeats == 8 and "8 repeats" in str(result) and "openings" not in str(result)


def test_the_command_takes_openings(cli):
    command = "match", "classic", "minimax:depth=1", "minimax:depth=2", "--games", 6, "--json"
    repeats = [json.loads(cli(*command, *flag).stdout)["repeats"] for flag in ([], ["--openings"])]
    assert repeats == [4, 0]


def sleepy(state):
    time.sleep(0.3)
    return state.legal_moves[0]


@pytest.mark.parametrize(
    ("bot", "ending", "reason"),
    [
        (lambda state: None, "illegal", "returned None"),
        (lambda state: "z9", "illegal", "not a cell"),
        (lambda state: 1 / 0, "error", "ZeroDivisionError"),
        (sleepy, "time", "no move ready after 0.05 s"),
    ],
)
def test_a_faulty_bot_forfeits_with_the_reason(bot, ending, reason):
    result = match("classic", bot, "random", games=1, seconds=0.05)
    assert (result.losses, result.games[0].ending) == (1, ending)
    assert reason in str(result)


@pytest.mark.parametrize(
    "wrong",
    [{"games": 0}, {"seconds": -1}, {"openings": "b2 a1"}, {"second": "mcts:simulations=0"}],
)
def test_a_wrong_call_is_refused_and_is_no_forfeit(wrong):
    with pytest.raises(NoughtsError):
        match("classic", **{"first": "random", "second": "random"} | wrong)


def test_a_game_from_a_typed_board_records_its_start(tmp_path):
    start = noughts.position("classic", board="XX./OO./...")
    match(start, "perfect", "random", games=1).games[0].save(tmp_path / "game.json")
    stored = json.loads((tmp_path / "game.json").read_text())
    assert stored.pop("reports")["value"] == [1]
    assert stored == {
        "format": 1,
        "variant": "classic",
        "players": ["perfect", "random"],
        "moves": ["c1"],
        "winner": 1,
        "ending": "rules",
        "start": "XX./OO./...",
    }


def test_a_state_serves_as_a_variant():
    assert match(Nim(4), "perfect", "perfect", games=1).games[0].winner == 2


@dataclass(frozen=True)
class Endless(noughts.State):
    step: int
    count: int = 0
    player: int = 1
    legal_moves, winner = ("pass",), None

    def play(self, move):
        return Endless(self.step, self.count + self.step, self.opponent)


@pytest.mark.slow
@pytest.mark.parametrize(("step", "why"), [(0, "repeated one position 20 times"), (1, "10,000")])
def test_a_game_that_would_never_end_is_a_draw_with_its_reason(step, why):
    result = noughts.match(Endless(step), "random", "random", games=1)
    assert result.draws == 1 and why in result.games[0].reason and why in str(result)


def test_every_move_is_best_in_a_game_that_can_only_repeat():
    assert noughts.check("random", Endless(0), "legal").passed
    assert noughts.check("random", Endless(0)).passed
