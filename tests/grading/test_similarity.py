"""The list of similar submissions, and the file that keeps their fingerprints."""

import json
import random
from collections import Counter
from itertools import combinations

import pytest

from noughts.grading import similarity


def every_pair_compared(by_name):
    sets = {name: set(found) for name, found in sorted(by_name.items()) if found}
    holders = Counter(one for found in sets.values() for one in found)
    common = {one for one, count in holders.items() if count > max(2, len(sets) / 2)}
    pairs = []
    for first, second in combinations(sets, 2):
        ours, theirs = sets[first] - common, sets[second] - common
        if len(ours & theirs) >= 20:
            pairs.append((first, second, round(len(ours & theirs) / len(ours | theirs), 3)))
    return sorted(pairs, key=lambda pair: (-pair[2], pair))[:1000]


@pytest.mark.parametrize("students", [0, 1, 2, 3, 10, 110])
@pytest.mark.parametrize("solutions", [3, 200])
def test_the_closest_pairs_are_those_that_comparing_every_pair_finds(students, solutions):
    rng = random.Random(students)
    numbers = [0, 2**32 - 1, *(rng.getrandbits(32) for _ in range(900))]
    starter, rest = numbers[-30:], numbers[:-30]
    works = [[*starter, *rng.sample(rest, rng.randrange(10, 500))] for _ in range(solutions)]
    by_name = {f"s{rng.random()}": sorted(rng.choice(works)) for _ in range(students)}
    for _ in range(students // 3):  # code that only two or three students have
        copied = rng.sample(range(2**32), 25)
        for name in rng.sample(sorted(by_name), rng.choice([2, 3])):
            by_name[name] = sorted({*by_name[name], *copied})
    by_name["blank"] = []
    assert similarity.closest_pairs(by_name) == every_pair_compared(by_name)


def as_lists(known):
    return {key: list(found) for key, found in known.items()}


@pytest.mark.parametrize("indent", [None, 2])
def test_stored_fingerprints_are_joined_by_fresh_ones(tmp_path, monkeypatch, indent):
    monkeypatch.setattr(similarity, "BLOCK", 7)
    stored = {'Zoë "]": [\\': [1, 2**32 - 1], "blank": [], "again": [5]}
    fresh = {"again": [6], "late": [7, 8]}
    (path := tmp_path / "fingerprints.json").write_text(json.dumps(stored, indent=indent))
    assert as_lists(similarity.remembered(path, fresh)) == stored | fresh
    assert json.loads(path.read_bytes()) == stored | fresh
    assert as_lists(similarity.remembered(path, {})) == stored | fresh


@pytest.mark.parametrize("text", ["", "[]", '{"a": [1, ', '{"a": [-1]}', '{"a": ["b"]}'])
def test_a_damaged_file_of_fingerprints_is_replaced(tmp_path, text):
    (path := tmp_path / "fingerprints.json").write_text(text)
    assert as_lists(similarity.remembered(path, {"late": [7]})) == {"late": [7]}
    assert json.loads(path.read_bytes()) == {"late": [7]}
