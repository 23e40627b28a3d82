"""Checks the course's exercises. It holds the questions' tests, and none of their answers."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import isclose
from typing import Any

import noughts

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
TESTS: dict[str, Callable[[Any], str]] = {}


class NotYet(Exception):
    """What is still wrong with an answer."""


@dataclass
class Verdict:
    passed: bool
    message: str

    def __repr__(self) -> str:
        return f"{'✓ Right.' if self.passed else '✗ Not yet.'} {self.message}"


def verify(answer: Any) -> Verdict:
    """Try an answer. The name of its function says which exercise it is for."""
    name = getattr(answer, "__name__", None)
    if name not in TESTS:
        return Verdict(False, "Give verify the function itself, under the exercise's name for it.")
    try:
        return Verdict(True, TESTS[name](answer))
    except NotYet as fault:
        return Verdict(False, str(fault))


def exercise(test: Callable[[Any], str]) -> Callable[[Any], str]:
    TESTS[test.__name__] = test
    return test


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise NotYet(otherwise)


def ask(answer: Any, *arguments: Any) -> Any:
    """What an answer returns, provided that it takes these arguments and returns something."""
    try:
        inspect.signature(answer).bind(*arguments)
    except TypeError:
        raise NotYet("Keep the exercise's parameters. One that you add needs a default.") from None
    result = answer(*arguments)
    if result is None:
        require(_does_anything(answer), "It returns nothing so far.")
        shown = [str(argument) for argument in arguments[:1]]
        raise NotYet("\n\n".join(["It returns None here. Does every path return a value?", *shown]))
    return result


def _does_anything(answer: Any) -> bool:
    return inspect.unwrap(answer).__code__.co_code != (lambda: None).__code__.co_code


@cache
def positions(variant: str = "classic") -> list[noughts.State]:
    """Every unfinished position, those nearest the end first."""
    found = {noughts.position(variant): None}
    level = list(found)
    while level:
        after = (state.play(move) for state in level for move in state.legal_moves)
        level = list(dict.fromkeys(state for state in after if not state.is_over))
        found |= dict.fromkeys(level)
    return list(found)[::-1]


def small_positions() -> list[noughts.State]:
    return [state for state in positions() if len(state.legal_moves) <= 5]


def wins_now(state: noughts.State) -> list[str]:
    return [move for move in state.legal_moves if state.play(move).winner == state.player]


def require_values(value_of: Callable[[noughts.State], Any]) -> None:
    for state in small_positions():
        found, right = value_of(state), noughts.solve(state).value
        require(found == right, f"It gives {found} here, and the value is {right}.\n\n{state}")


def nodes_of(search: Callable[[noughts.State], Any]) -> int:
    """How many nodes a search looks at, from the empty board."""
    tree = noughts.trace("classic", lambda state: (search(state), "b2")[1], limit=60)
    require(not tree.error, tree.error or "")
    return tree.nodes


def pruned_in(leaves: Any) -> int:
    tree = noughts.trace(noughts.from_leaves(leaves), "alpha-beta")
    same = sorted(map(sorted, leaves)) == sorted(map(sorted, TEXTBOOK))
    require(same, "Keep the same leaves in each branch, and change only the order.")
    return tree.pruned


@exercise
def careful(bot: Any) -> str:
    for state in positions():
        safe = [move for move in state.legal_moves if not wins_now(state.play(move))]
        right, move = wins_now(state) or safe or state.legal_moves, ask(bot, state)
        require(
            move in right, f"It plays {move} here, and should play {' or '.join(right)}.\n\n{state}"
        )
    return "It is careful in all 4,520 positions."


@exercise
def count_games(count: Any) -> str:
    for board, right in [
        ("XOX/OXO/OX.", 1),
        ("XXX/OO./...", 1),
        ("XOX/OO./.X.", 6),
        ("." * 9, 255_168),
    ]:
        found = ask(count, state := noughts.position("classic", board=board))
        require(found == right, f"It gives {found} here, and should give {right:,}.\n\n{state}")
    return "Tic-tac-toe has 255,168 games."


@exercise
def hurried(value: Any) -> str:
    for state in small_positions():
        values = {move: ask(value, state.play(move), state.player) for move in state.legal_moves}
        outcomes = dict(noughts.solve(state).outcomes)
        best = max(outcomes.values(), key=lambda outcome: outcome.merit)
        for move in (move for move in values if values[move] == max(values.values())):
            said = f"It rates {move} ({outcomes[move]}) best, but there is a {best}."
            require(outcomes[move].merit == best.merit, f"{said}\n\n{state}")
    return "It takes the soonest win and puts off a loss."


@exercise
def nothing_pruned(leaves: Any) -> str:
    require(not (count := pruned_in(ask(leaves))), f"It still prunes {count} of the leaves.")
    return "In the worst order, alpha-beta is just minimax."


@exercise
def alpha_beta(search: Any) -> str:
    require_values(lambda state: ask(search, state, state.player))
    nodes = nodes_of(lambda state: search(state, 1))
    visits = f"From the empty board it visits {nodes:,} nodes"
    require(
        nodes < 549_946,
        "Its values are right, but it prunes nothing. Does MAX raise α, and MIN lower β? "
        "Do the calls below get α and β?",
    )
    require(
        nodes <= 18_297,
        f"Its values are right. {visits}, and 18,297 are enough. Does it cut off when α equals β? "
        "Can its window ever widen? The comparison below shows where it does more.",
    )
    return f"{visits}, where minimax visits 549,946."


@exercise
def most_pruned(leaves: Any) -> str:
    require((count := pruned_in(ask(leaves))) == 4, f"It reads {9 - count} leaves.")
    return "3 + 3 − 1 leaves, as Knuth and Moore say."


@exercise
def cached(search: Any) -> str:
    require_values(lambda state: ask(search, state, state.player, {}))
    search(noughts.position("classic", moves="b2 a1 c1"), 2, cache := {})
    require(cache, "Its values are right, but it stores nothing in the cache.")
    require(len(cache) > 6, "It stores only the top of the tree. Do the calls below get the cache?")
    nodes = nodes_of(lambda state: search(state, 1, {}))
    unused = f"It fills the cache, yet looks at {nodes:,} nodes, and 20,000 are enough."
    require(nodes < 20_000, f"{unused} Does it look there first, and find a stored 0 too?")
    return f"It looks at {nodes:,} nodes, in place of 549,946."


@exercise
def my_evaluation(evaluate: Any) -> str:
    # In each position X has the same marks. O's are scattered, and then three in an open line.
    calm, threatened = (
        noughts.position("3d", moves=f"1b1 {a} 1c1 {b} 2a2 {c}")
        for a, b, c in [("3a2", "4b1", "2d3"), ("4a2", "4b2", "4c2")]
    )
    require("evaluate" not in evaluate.__code__.co_names, "Work it out from the cells and lines.")
    for me, mark, change in [(1, "X", "fall"), (2, "O", "rise")]:
        before, after = ask(evaluate, calm, me), ask(evaluate, threatened, me)
        require(
            after < before if change == "fall" else after > before,
            f"When O's scattered marks become three in a line, the value for {mark} (me={me}) "
            f"should {change}. It goes from {before:g} to {after:g}. Do the lines of "
            f"state.mark(me) count for it, and the other mark's against?\n\n{threatened}",
        )

    def yours(state: noughts.State) -> str:
        def promise(move: str) -> float:
            return evaluate(state.play(move), state.player)

        return (wins_now(state) or [max(state.legal_moves, key=promise)])[0]

    result = noughts.match("3d", yours, "rule-based", games=20)
    require(
        result.wins >= 12, f"{result}\nDoes a line of three count for much more than two of two?"
    )
    return str(result)


@exercise
def ucb(formula: Any) -> str:
    for numbers, right in [
        ((3, 4, 10, 0), 0.75),
        ((3, 4, 10, 1), 1.508714),
        ((-2, 5, 99, 1.4), 0.942120),
    ]:
        found = ask(formula, *numbers)
        require(
            isclose(found, right, abs_tol=1e-4),
            f"ucb{numbers} gives {found:.3f}, and should give {right:.3f}.",
        )
    return "A good mean or few visits: either earns another try."


@exercise
def back_up(update: Any) -> str:
    for board, totals in [("XXX/OO./...", [1, -1, 1, 1]), ("XOX/XOO/OXX", [0, 0, 0, 0])]:
        path = [{"visits": 2, "total": 0, "chooser": player} for player in (1, 2, 1, 1)]
        update(list(path), end := noughts.position("classic", board=board))
        require(all(node["visits"] == 3 for node in path), "Each node should gain one visit.")
        found = [node["total"] for node in path]
        said = f"For the choosers 1, 2, 1, 1 the totals should gain {totals}, not {found}."
        require(found == totals, f"{said}\n\n{end}")
    return "Each node keeps the score of the player who chose it."


@exercise
def no_search(bot: Any) -> str:
    waiting = [noughts.position("misere")]
    for state in waiting:
        ask(bot, state)
        tree = noughts.trace(state, bot)
        require(not tree.error, f"{tree.error}\n\n{state}")
        require(tree.nodes == 1, "It looks ahead. Use only the marks on the board.")
        after = state.play(tree.move)
        require(after.winner != 2, f"It loses with {tree.move} here.\n\n{state}")
        waiting += [reply for reply in map(after.play, after.legal_moves) if not reply.is_over]
    return "Any line that X completes, O would have completed first, across the centre."


def require_a_pass(report: Any) -> None:
    failures = [finding for finding in report.findings if not finding.advice]
    require(report.passed, "\n\n".join(map(str, failures)))


@exercise
def my_bot(bot: Any) -> str:
    ask(bot, noughts.position("classic", moves="b2 a1 c1"))
    require_a_pass(report := noughts.check(bot))
    require(not report.effort.borrows, "It hands its search to a built-in one. Write your own.")
    require(report.effort.prunes, f"It plays perfectly. {report.effort} Now make it prune.")
    return str(report.effort)


def _ways(state: noughts.State) -> int:
    ends = [state]
    for position in ends:
        ends += map(position.play, position.legal_moves)
    return sum(position.is_over for position in ends)


@exercise
def kayles(variant: Any) -> str:
    ask(variant)
    require_a_pass(noughts.check_variant(variant))
    for pins, moves in [(1, 1), (2, 3), (7, 13)]:
        found = len(variant(pins).legal_moves)
        require(found == moves, f"A row of {pins} should have {moves} moves, and has {found}.")
        require(noughts.solve(variant(pins)).value == 1, f"Player 1 should win a row of {pins}.")
    for pins, right in [(3, 10), (4, 44)]:
        said = (
            f"A row of {pins} can be played in {right} ways, and yours in {_ways(variant(pins))}."
        )
        require(_ways(variant(pins)) == right, f"{said} Which pairs are left once a pin is down?")
    return "Player 1 wins any row: take the middle, then mirror every move."


@exercise
def contender(bot: Any) -> str:
    ask(bot, noughts.position("ultimate", moves="e5"))
    result = noughts.tournament("ultimate", [bot, "random", "rule-based", "easy"], games=6)
    first, second, *_ = result.standings
    require(first.name == "contender" and first.points >= second.points + 3, str(result))
    return str(result)


@exercise
def proven(rule: Any) -> str:
    for children in product((1, 0, -1, None), repeat=3):
        # It is proven if it comes out the same whatever the unknown moves turn out to be.
        ends = {max(guess if child is None else child for child in children) for guess in (-1, 1)}
        right = ends.pop() if len(ends) == 1 else "unknown"
        found = rule(list(children)) if right == "unknown" else ask(rule, list(children))
        require(
            found == right, f"For {list(children)} it gives {found!r}, and should give {right!r}."
        )
    return "One win is enough, but a draw or a loss needs every move."
