import random
from collections import Counter
from itertools import permutations

import pytest

import noughts
from noughts.arena.ratings import interval, ratings
from noughts.tournaments.standings import TournamentResult, standings_of
from noughts.views.pictures.standings import of_tournament


def test_three_points_in_four_is_191_elo():
    found = ratings("ab", {("a", "b"): 3000, ("b", "a"): 1000})
    assert found["a"].elo - found["b"].elo == pytest.approx(190.85, abs=0.3)


def test_perfect_scores_are_finite_and_in_order():
    found = ratings("abc", {("a", "b"): 50, ("a", "c"): 50, ("b", "c"): 50})
    assert 3500 > found["a"].elo > found["b"].elo > found["c"].elo > -500


def test_the_intervals_hold_the_true_ratings_95_times_in_100():
    rng, held = random.Random(0), []
    true = dict(zip("abcdef", range(1250, 1751, 100), strict=True))
    for _ in range(150):
        points = Counter()
        for a, b in [*permutations(true, 2)] * 5:
            points[
                (a, b) if rng.random() < 1 / (1 + 10 ** ((true[b] - true[a]) / 400)) else (b, a)
            ] += 1
        held += [r.low <= true[name] <= r.high for name, r in ratings(list(true), points).items()]
    assert 0.92 < sum(held) / len(held) < 0.98


def test_a_repeated_game_earns_points_but_adds_nothing_to_a_rating():
    played = noughts.match("classic", "minimax:depth=2", "minimax:depth=1", games=2)
    once, often = (standings_of(played.bots, played.games * times) for times in (1, 20))
    for few, many in zip(once, often, strict=True):
        assert (many.elo, many.elo_low, many.elo_high) == (few.elo, few.elo_low, few.elo_high)
        assert (many.games, many.points) == (40, 20 * few.points)
    result = TournamentResult("classic", often, played.games * 20, {})
    assert "38 repeats" in str(result)
    assert any("38 repeats" in text.text for text in of_tournament(result).texts)


def test_a_match_gives_wilsons_interval_and_says_when_it_settles_nothing():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert "not yet significant" in str(noughts.match("classic", "hard", "hard", games=10))
    assert noughts.match("classic", "hard", "random", games=30).significant


@pytest.mark.parametrize("chances", [(0, 0.8, 0.2), (0.1, 0.6, 0.3), (0.45, 0.1, 0.45)])
def test_with_draws_the_interval_holds_the_true_score_95_times_in_100(chances):
    rng, true = random.Random(0), chances[0] + chances[1] / 2
    matches = [rng.choices((1, 0.5, 0), chances, k=100) for _ in range(2000)]
    found = [interval(sum(games), 100, games.count(0.5)) for games in matches]
    assert 0.93 < sum(low <= true <= high for low, high in found) / 2000 < 0.98
