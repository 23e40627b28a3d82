"""The exercises on Monte Carlo tree search: `ucb`, `back_up` and `proven`."""

from itertools import product
from math import isclose, log, sqrt

from noughts import State, position
from noughts.checks import Attempt, NotYet, quoted, side

MOVES = (3, 4, 10), (-2, 5, 99), (0, 1, 1), (1, 1, 2), (-7, 7, 8), (250, 1000, 40_000)
ENDS = [
    ("classic", "XXX/OO./..."),
    ("classic", "XX./OOO/X.."),
    ("classic", "XOX/XOO/OXX"),
    ("misere", "XXX/OO./..."),
]
CHOOSERS = (1, 2, 1), (2, 1), (1,), (2, 1, 1, 2, 2, 1)


def ucb(attempt: Attempt) -> str:
    for c, (total, visits, parent_visits) in product((0, 1, 1.4, 4), MOVES):
        found = attempt.number(*(numbers := (total, visits, parent_visits, c)))
        right = total / visits + c * sqrt(log(parent_visits) / visits)
        if not isclose(found, right, abs_tol=1e-4):
            raise NotYet(f"ucb{numbers} gives {found:.4f}, and should give {right:.4f}.")
    return "A good mean or few visits: either earns another try."


def back_up(attempt: Attempt) -> str:
    for choosers, (variant, board) in product(CHOOSERS, ENDS):
        _require_backup(attempt, choosers, position(variant, board=board))
    return "Each node keeps the score of the player who chose it."


def _require_backup(attempt: Attempt, choosers: tuple[int, ...], end: State) -> None:
    """The path's nodes have been visited before, all but the last."""
    earlier = reversed(range(len(choosers)))
    path = [
        {"visits": 5 * n, "total": 2 * n * (-1) ** n, "chooser": chooser}
        for n, chooser in zip(earlier, choosers, strict=True)
    ]
    before = [dict(node) for node in path]
    attempt.call(list(path), end)
    pairs = list(zip(before, path, strict=True))
    if any(new.get("visits") != old["visits"] + 1 for old, new in pairs):
        raise NotYet("Each node should gain one visit.")
    for old, new in pairs:
        chooser, gain = old["chooser"], end.utility(old["chooser"])
        if new.get("total") != (right := old["total"] + gain):
            raise NotYet(
                f"On a path whose choosers are {list(choosers)}, this end is worth {gain} to "
                f"player {chooser}, who is {side(end, chooser)}. So the total of {old} should "
                f"become {right}, and it becomes {quoted(new.get('total'))}.",
                end,
            )
        if new.get("chooser") != chooser:
            raise NotYet("It changes a node's chooser. Change only `visits` and `total`.")


def proven(attempt: Attempt) -> str:
    attempt.require_a_body()
    for moves in range(1, 5):
        for children in product((1, 0, -1, None), repeat=moves):
            # It is proven if it comes out the same whatever the unknown moves turn out to be.
            ends = {max(end if child is None else child for child in children) for end in (-1, 1)}
            right = ends.pop() if len(ends) == 1 else "unknown"
            if (found := attempt.call(list(children))) != right:
                raise NotYet(
                    f"For {list(children)} it gives {quoted(found)}, and should give {right!r}."
                )
    return "One win is enough, but a draw or a loss needs every move."
