import random
from collections import Counter
from itertools import combinations

import pytest

from noughts.tournaments.swiss import pairings


def all_pairings(names):
    """Those with the nearest opponents for the highest come first."""
    if not names:
        yield []
    for other in names[1:]:
        rest = [name for name in names[1:] if name != other]
        yield from ([(names[0], other), *pairs] for pairs in all_pairings(rest))


def repeats(pairs, met):
    return sum(frozenset(pair) in met for pair in pairs)


@pytest.mark.slow
@pytest.mark.parametrize("size", range(2, 11))
def test_the_pairing_is_the_one_that_trying_them_all_finds(size):
    rng, names = random.Random(size), [f"n{number}" for number in range(size)]
    for density in [0.2, 0.5, 0.7, 0.9] * 5:
        met = {frozenset(pair) for pair in combinations(names, 2) if rng.random() < density}
        pairs = pairings(names, met, Counter())
        fields = [[n for n in names if n != out] for out in (names[::-1] if size % 2 else [None])]
        every = [one for field in fields for one in all_pairings(field)]
        best = min(every, key=lambda one: repeats(one, met))
        assert len({*sum(pairs, ())}) == size - size % 2
        assert repeats(pairs, met) == repeats(best, met) and (size % 2 or pairs == best)


@pytest.mark.parametrize(("size", "rounds"), [(2000, 12), (1001, 12), (30, 15)])
def test_a_large_field_has_no_repeat_and_nobody_sits_out_twice(size, rounds):
    rng, met, played, points = random.Random(0), set(), Counter(), Counter()
    names = [f"n{number}" for number in range(size)]
    for _ in range(rounds):
        pairs = pairings(sorted(names, key=lambda name: -points[name]), met, played)
        assert len(pairs) == size // 2 and not repeats(pairs, met)
        met |= set(map(frozenset, pairs))
        played.update(name for pair in pairs for name in pair)
        points.update(map(rng.choice, pairs))
    assert min(played.values()) >= rounds - 1
