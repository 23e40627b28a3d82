"""The exercise `alpha_beta`: minimax's values, with every cut-off that the window allows."""

import warnings
from itertools import product
from math import inf

from noughts import State, from_leaves, position, solve
from noughts.checks import (
    Attempt,
    MissedCutoff,
    Node,
    NotYet,
    ReferenceSearch,
    SearchLog,
    minimax_size,
    own_work,
)
from noughts_exercises.classic import every_position, for_player, outcome
from noughts_exercises.minimax import wrong_value

NUMBER_TREES = [[3, 12, 8], [2, 4, 6], [14, 5, 2]], [[-30, -20], [-7, -12], [-40, -5]]


def alpha_beta(attempt: Attempt) -> str:
    # These searches come before any other call, which might fill a table that the answer keeps.
    # One that misses cut-offs in the small tree is spared the large one.
    small, whole = SearchLog(position("classic", moves="b2 a1")), SearchLog(position("classic"))
    for log, me in (small, 2), (whole, 1):
        with own_work():
            found = attempt.number(log.state, me)
        wrong, fault = wrong_value(found, log.start, me), fault_in_pruning(log, me)
        if wrong or fault:
            _require_values(attempt, most_moves=9 if wrong else 4)
            raise fault if fault and not wrong else NotYet(wrong, log.start)
    _require_values(attempt, most_moves=9)
    read = {node.position for log in (small, whole) for node in log.root.walk()}
    low, high = ReferenceSearch().bounds(whole.start, read, reach=1)
    if low < high:
        raise NotYet(
            "Its values are right, but the positions that it looks at are too few to prove them, "
            "so there is no telling whether it prunes soundly. Search to the end of the game with "
            "state.play, and keep nothing from one search to the next."
        )
    return (
        f"From the empty board it visits {whole.nodes:,} nodes, where minimax visits "
        f"{minimax_size(whole.start):,}.{_remark_on_numbers(attempt)}"
    )


def _require_values(attempt: Attempt, most_moves: int) -> None:
    """Large trees are searched first, as in a game. A table that the answer keeps then holds the
    bounds from their cut-offs, and must not give those as values.
    """
    states = [state for state in every_position() if len(state.legal_moves) <= most_moves]
    attempt.require(_wrong_in_window, lambda: product(reversed(states), (1, 2)))


def _wrong_in_window(
    found: float, state: State, me: int, alpha: float = -inf, beta: float = inf
) -> str:
    """A result outside the window need only lie on the same side of it as the value."""
    right = outcome(state, me).value
    is_same_side = max(found, right) <= alpha or beta <= min(found, right)
    return "" if is_same_side else wrong_value(found, state, me)


def fault_in_pruning(log: SearchLog, me: int) -> NotYet | None:
    start = log.start
    if not log.searched():
        return NotYet(
            "It gives a value without playing a move on the state, so there is no telling whether "
            "it prunes. Search with state.play, and keep nothing from one search to the next."
        )
    if _prunes_nothing(log):
        return NotYet(
            "Its values are right, but it prunes nothing. Does MAX raise α, and MIN lower β? "
            "Do the calls below get α and β?"
        )
    reference = ReferenceSearch(me)
    cutoffs = reference.missed_cutoffs(log.root, _searched_children, at_ties=True)
    missed = [cutoff for cutoff in cutoffs if cutoff.searched.children]
    # A search with no table that beats the textbook's count has some better idea of its own.
    if missed and not (log.searched_again() and log.nodes < reference.alpha_beta_nodes(start)):
        return _missed_cutoff(missed, start, me)
    if log.nodes >= (minimax := minimax_size(start) or 0):
        return NotYet(
            f"It prunes, yet from here it visits {log.nodes:,} nodes, where minimax visits "
            f"{minimax:,}. Does it search the same move twice?",
            start,
        )
    return None


def _prunes_nothing(log: SearchLog) -> bool:
    """Return whether the search followed every move, unless it had the result in a cache."""
    searched = log.searched()
    known = {node.state for node in searched}
    children = (child.position for node in searched for child in node.children)
    is_complete = not any(node.skipped for node in searched)
    return is_complete and all(child.is_over or child in known for child in children)


def _searched_children(node: Node) -> list[Node]:
    """Return the children in the order of their search. A look to sort them does not count."""
    times = {child: child.searched_at for child in node.children if child.children}
    times |= {c: c.scored_at - 1 for c in node.children if c.scored_at and c.position.is_over}
    return sorted(times, key=times.__getitem__)


def _missed_cutoff(missed: list[MissedCutoff], start: State, me: int) -> NotYet:
    cutoff = max(missed, key=lambda cutoff: cutoff.node.depth)
    state, move = cutoff.node.position, cutoff.searched.label
    line = [node.label for node in cutoff.node.path[1:]]
    beta, alpha = sorted([cutoff.value, cutoff.bound])
    question = "Do the calls below get both α and β as they stand? Can its window ever widen?"
    if all(other.node.player == state.player for other in missed):
        question = f"Does {'MAX' if state.player == me else 'MIN'} stop too? {question}"
    if alpha == beta:
        question = f"Does it cut off when α equals β? {question}"
    return NotYet(
        "Its values are right, but it misses cut-offs. Searching the first board "
        f"{for_player(state, me)}, it reaches the second by {' '.join(line)}. There the moves "
        f"searched so far give α = {alpha:g} and β = {beta:g}, yet it goes on to {move}. "
        f"{question}",
        start,
        state,
    )


def _remark_on_numbers(attempt: Attempt) -> str:
    """A search may be right for wins, draws and losses alone. That passes, but it should know."""
    for tree in map(from_leaves, NUMBER_TREES):
        try:
            with warnings.catch_warnings(action="ignore"):  # it may ask for estimates, to sort by
                is_right = attempt.number(tree, 1) == solve(tree).value
        except NotYet:
            is_right = False
        if not is_right:
            return f" It is right for tic-tac-toe, but not for the tree of numbers {tree!r}."
    return ""
