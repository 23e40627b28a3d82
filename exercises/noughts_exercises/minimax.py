"""The exercises that walk the whole tree: `count_games`, `hurried` and `cached`."""

from functools import cache
from itertools import combinations

from noughts import State, position
from noughts.checks import Attempt, NotYet, Outcome, SearchLog, minimax_size, own_work
from noughts_exercises.classic import for_player, outcome, sample_levels, sample_positions


def wrong_value(found: float, state: State, me: int) -> str:
    right = outcome(state, me).value
    return (
        ""
        if found == right
        else f"It gives {found} here {for_player(state, me)}, and the value is {right}."
    )


def count_games(attempt: Attempt) -> str:
    attempt.require(_wrong_count, lambda: zip(sample_positions()))
    return f"Tic-tac-toe has {_games_from(position('classic')):,} games."


def _wrong_count(found: float, state: State) -> str:
    right = _games_from(state)
    return "" if found == right else f"It gives {found:,} here, and should give {right:,}."


@cache
def _games_from(state: State) -> int:
    return sum(_games_from(state.play(move)) for move in state.legal_moves) or 1


def hurried(attempt: Attempt) -> str:
    with own_work():
        attempt.number(SearchLog(position("classic", moves="b2 b1 a1")).state, 1)
    # An answer may count moves from its state or from the empty board. Either puts boards with
    # equally many marks in the same order, so only those are compared.
    for level in sample_levels():
        for me in (1, 2):
            values = {state: attempt.number(state, me) for state in level}
            wrong = [(state, me) for state in level if _wrong_sign(values[state], state, me)]
            attempt.require(_wrong_sign, wrong.copy)
            _require_order(values, me)
    remark = _remark_on_length(attempt)
    return f"In tic-tac-toe it takes the soonest win and puts off a loss.{remark}"


def _remark_on_length(attempt: Attempt) -> str:
    """No win of tic-tac-toe takes over five moves to force. An answer may not reach any further."""
    state = position("misere", moves="a1")
    try:
        is_right = attempt.number(state, 2) > 0
    except NotYet:
        is_right = False
    return "" if is_right else f" But in misère, after a1, it misses O's {outcome(state, 2)}."


def _wrong_sign(found: float, state: State, me: int) -> str:
    right = outcome(state, me)
    if (found > 0) - (found < 0) == right.value:
        return ""
    wanted = {1: "above 0", 0: "0", -1: "below 0"}[round(right.value)]
    fault = f"It gives {found} here {for_player(state, me)}. This is {_named(right)}"
    return f"{fault}, so the value should be {wanted}."


def _require_order(values: dict[State, float], me: int) -> None:
    alike: dict[tuple[float, int], list[State]] = {}
    for state in values:
        alike.setdefault(outcome(state, me).merit, []).append(state)
    for lower, higher in combinations(sorted(alike), 2):
        worse = max(alike[lower], key=values.__getitem__)
        better = min(alike[higher], key=values.__getitem__)
        if values[better] <= values[worse]:
            first, second = (_named(outcome(state, me)) for state in (better, worse))
            raise NotYet(
                f"The first board is {first} {for_player(better, me)}, and the second {second}. "
                f"The first should be worth more, but it gives {values[better]} and "
                f"{values[worse]}.",
                better,
                worse,
            )


def _named(result: Outcome) -> str:
    if result.value and not result.plies:
        return "a game already won" if result.value > 0 else "a game already lost"
    return f"a {result}"


def cached(attempt: Attempt) -> str:
    # A search that ignores its cache is found out in the small tree, and is spared the large one.
    small, opening = position("classic", moves="b2 a1 c1"), position("classic")
    _require_cached_values(attempt, [s for s in sample_positions() if len(s.legal_moves) <= 3])
    _require_use_of_cache(attempt, small)
    nodes = _require_use_of_cache(attempt, opening)
    _require_cached_values(attempt, sample_positions())
    return f"It looks at {nodes:,} nodes, in place of {minimax_size(opening):,}."


def _require_cached_values(attempt: Attempt, states: list[State]) -> None:
    attempt.require(
        lambda found, state, me, _: wrong_value(found, state, me),
        lambda: ((state, me, {}) for state in states for me in (1, 2)),
        early="Could two different positions have the same key in the cache?",
    )


def _require_use_of_cache(attempt: Attempt, start: State) -> int:
    """Returns how many nodes the search looked at."""
    log, table = SearchLog(start, transpositions=True), dict[object, object]()
    with own_work():
        found = attempt.number(log.state, 1, table)
    if fault := wrong_value(found, start, 1):
        _require_cached_values(attempt, [start])
        raise NotYet(fault, start)
    nodes, searched = log.nodes, log.searched()
    if not table:
        raise NotYet("It stores nothing in the cache that it is given.")
    if not any(child.position.is_over for node in searched for child in node.children):
        raise NotYet(
            "It gives a value without playing to the end of a game, so there is no telling whether "
            "its cache works. Search with state.play, and keep values only in `cache`."
        )
    if again := log.searched_again():
        question = "Does it look there first, and store the value on every path that returns one?"
        if len(table) <= 1 + len(start.legal_moves):
            question = "Do the calls below get the cache?"
        elif all(outcome(state, 1).value == 0 for state in again):
            question = "Does it find a stored 0 too?"
        simplest = min(again, key=lambda state: len(state.legal_moves))
        raise NotYet(f"It searches this position more than once. {question}", simplest)
    attempt.number(log.state, 1, table)
    if log.nodes - nodes > nodes / 2:
        raise NotYet("Given the cache that it has filled, it searches again. Does it look there?")
    return nodes
