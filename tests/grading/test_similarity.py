"""The list of similar submissions, and the file that keeps their fingerprints."""

import json
import random
from collections import Counter
from itertools import combinations
from math import log

import pytest

from classroom import folder_of, notebook
from grading_runs import DOUBLES, OWN_TEST, graded, table
from homework_answers import EVALUATION, MINIMAX, PRUNING
from lessons import COURSE
from noughts.grading import similarity


def every_pair_compared(by_name, given):
    sets = {name: own for name, found in sorted(by_name.items()) if (own := set(found) - given)}
    holders = Counter(one for found in sets.values() for one in found)
    weight = {one: log((len(sets) + 1) / count) for one, count in holders.items()}.get
    totals = {name: sum(map(weight, found)) for name, found in sets.items()}
    pairs = []
    for first, second in combinations(sets, 2):
        if len(shared := sets[first] & sets[second]) >= 20:
            both = sum(map(weight, shared))
            pairs.append((first, second, round(both / (totals[first] + totals[second] - both), 3)))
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
    given = set(starter[:20])
    assert similarity.closest_pairs(by_name, given) == every_pair_compared(by_name, given)


def listed_in(folder):
    return [tuple(row.values()) for row in table(folder / "grades/similar.csv")]


def test_three_copies_in_a_class_of_five_are_listed_and_untouched_handouts_are_not(tmp_path):
    folder_of(tmp_path, {"start.ipynb": notebook(EVALUATION, MINIMAX, DOUBLES)})
    work = {f"{name}.py": PRUNING + DOUBLES for name in "abc"}
    work |= {f"{name}.ipynb": notebook(EVALUATION, MINIMAX, DOUBLES) for name in "de"}
    graded(tmp_path, f'handout = "start.ipynb"\n{OWN_TEST}', work)
    pairs = [(first, second, float(share)) for first, second, share in listed_in(tmp_path)]
    assert pairs == [("a", "b", 1), ("a", "c", 1), ("b", "c", 1)]


def test_two_untouched_copies_of_a_lesson_are_not_listed(tmp_path):
    lesson = next(COURSE.glob("03*")).read_text("utf-8")
    graded(tmp_path, OWN_TEST, {"a.ipynb": lesson, "b.ipynb": lesson})
    assert listed_in(tmp_path) == []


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
