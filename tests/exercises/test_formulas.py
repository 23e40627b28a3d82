"""The exercises that need no search: the orders of leaves, `ucb`, `back_up` and `proven`."""

from functools import partial
from itertools import permutations, product
from math import inf, log, log2, sqrt

import numpy
import pytest

import noughts

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def leaves_read(tree):
    alpha, read = -inf, 0
    for branch in tree:
        read += next((n for n, leaf in enumerate(branch, 1) if leaf <= alpha), len(branch))
        alpha = max(alpha, min(branch))
    return read


def test_an_order_of_the_leaves_passes_when_it_reads_all_nine_or_only_five():
    orders = [
        tree for order in permutations(TEXTBOOK) for tree in product(*map(permutations, order))
    ][::23]
    assert {5, 7, 9} <= set(map(leaves_read, orders))
    for tree in orders:
        answer = partial(list, tree)
        assert noughts.verify("nothing_pruned", answer).passed == (leaves_read(tree) == 9)
        assert noughts.verify("most_pruned", answer).passed == (leaves_read(tree) == 5)


@pytest.mark.parametrize("name", ["nothing_pruned", "most_pruned"])
@pytest.mark.parametrize(
    ("leaves", "said"),
    [
        ([3, 12, 8, 2, 4, 6, 14, 5, 2], "three lists of three numbers"),
        ([[3, 12, 8], [2, 4, 6], 14], "three lists of three numbers"),
        ([[[3], [12], [8]], [2, 4, 6], [14, 5, 2]], "three lists of three numbers"),
        ([["3", "12", "8"]], "three lists of three numbers"),
        ([], "three lists of three numbers"),
        (7, "three lists of three numbers"),
        ([[2, 2, 3], [4, 5, 6], [8, 12, 14]], "Keep the same leaves"),
        ([[3, 12, 8]], "Keep the same leaves"),
    ],
)
def test_a_tree_of_another_shape_or_other_leaves_is_told_so(name, leaves, said):
    verdict = noughts.verify(name, lambda: leaves)
    assert not verdict.passed and said in verdict.message


def backer(total, visits=lambda visits: visits + 1):
    """`total` takes a node's total, its chooser, its place from the path's end, and the end."""

    def back_up(path, end):
        for height, node in enumerate(reversed(path)):
            node["visits"] = visits(node["visits"])
            node["total"] = total(node["total"], node["chooser"], height, end)

    return back_up


def by_popping(path, end):
    while path:
        node = path.pop()
        node["visits"] += 1
        if end.winner:
            node["total"] += 1.0 if end.winner == node["chooser"] else -1.0


def added(total, chooser, height, end):
    return total + end.utility(chooser)


def by_flipping(total, chooser, height, end):
    return total + end.utility(end.opponent) * (-1) ** height


def to_x(total, chooser, height, end):
    return total + (1 if chooser == 1 else -1) * bool(end.winner)


def by_cases(children):
    if any(child == 1 for child in children):
        return 1
    return max(children) if all(child is not None for child in children) else "unknown"


RIGHT = {
    "ucb by a power": lambda w, n, parent, c: w / n + c * (log(parent) / n) ** 0.5,
    "ucb with NumPy": lambda w, n, parent, c: w / n + c * numpy.sqrt(numpy.log(parent) / n),
    "ucb for the unvisited": lambda w, n, p, c=2: w / n + c * sqrt(log(p) / n) if n else inf,
    "back_up from the leaf": backer(added),
    "back_up by popping": by_popping,
    "most_pruned as an array": lambda: numpy.array([[8, 3, 12], [2, 14, 5], [2, 6, 4]]),
    "proven by cases": by_cases,
    "proven by ranks": lambda children: (
        "unknown" if (best := max(children, key=[-1, 0, None, 1].index)) is None else best
    ),
}
WRONG = {
    "ucb with a 2": (lambda w, n, p, c: w / n + c * sqrt(2 * log(p) / n), "should give 1.5087"),
    "ucb in base 2": (lambda w, n, p, c: w / n + c * sqrt(log2(p) / n), "should give 1.5087"),
    "ucb with c inside": (lambda w, n, p, c: w / n + sqrt(c * log(p) / n), "1.4) gives"),
    "ucb of a total": (lambda w, n, p, c: w + c * sqrt(log(p) / n), "should give 0.7500"),
    "ucb never below 0": (lambda w, n, p, c: max(0, w / n + c * sqrt(log(p) / n)), "-0.4000"),
    "ucb as a pair": (lambda w, n, p, c: (w / n, c), "should return a number"),
    "back_up by assigning": (backer(lambda _, chooser, __, end: end.utility(chooser)), "become 5"),
    "back_up one visit in all": (backer(added, visits=lambda _: 1), "gain one visit"),
    "back_up as if X won": (backer(to_x), "worth -1 to player 1"),
    "back_up for X": (backer(lambda t, _, __, end: t + end.utility(1)), "worth -1 to player 2"),
    "back_up of wins alone": (backer(lambda t, c, _, end: t + (end.winner == c)), "worth -1"),
    "back_up by flipping": (backer(by_flipping), "should become"),
    "back_up of copies": (lambda path, end: by_popping([*map(dict, path)], end), "one visit"),
    "proven by the known": (lambda c: max((x for x in c if x is not None), default=0), "unknown"),
    "proven only by all": (lambda c: "unknown" if None in c else max(c), "should give 1"),
    "proven of three": (lambda children: by_cases(children[:3]), "should give 1"),
    "proven to None": (lambda c: None if by_cases(c) == "unknown" else by_cases(c), "gives None"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_passes_in_any_style(name):
    verdict = noughts.verify(name.split()[0], RIGHT[name])
    assert verdict.passed, verdict


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_is_told_where_to_look(name):
    answer, said = WRONG[name]
    verdict = noughts.verify(name.split()[0], answer)
    assert not verdict.passed and said in verdict.message, verdict
