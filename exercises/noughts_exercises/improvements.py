"""The exercises that improve a search: `best_first`, `deepening` and `with_table`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import product
from math import inf
from random import Random
from typing import Any

from noughts import Move, NoughtsError, State, Turn, from_leaves, position, solve, trace
from noughts.checks import Attempt, NotYet, SearchLog, counted, leaves, own_work, quoted
from noughts_exercises.alpha_beta import fault_in_pruning
from noughts_exercises.classic import every_position, for_player, outcome

WINDOWS = (0, 1), (-1, 0), (-inf, inf)
RESULTS = {(-1, 0): "a lower bound", (0, 1): "an upper bound", (-inf, inf): "a value"}  # of a draw
DEEPEST = 9
UNEVEN = [5, [1, 9]], [[1, 9], 5], [[4, [2, 7]], 3, [8, 6], [[1, 5], 9]]


def best_first(attempt: Attempt) -> str:
    rng = Random(0)
    for (depth, width), is_max, _ in product([(2, 2), (2, 3), (3, 3), (4, 3)], (1, 0), range(5)):
        tree = rng.sample(range(width**depth), width**depth)
        for _ in range(depth - 1):
            tree = [tree[n : n + width] for n in range(0, len(tree), width)]  # type: ignore[misc]
        given, shape = str(tree), _in_no_order(tree)
        state = _game_of(attempt.result(tree, bool(is_max)), shape, given, is_max)
        nodes = {node.state for node in trace(state).root.walk()}
        read = sum(leaf in nodes for _, leaf in leaves(state))
        if read > (fewest := width ** ((depth + 1) // 2) + width ** (depth // 2) - 1):
            raise NotYet(
                f"With {state.mark(state.player)} to move it turns {given} into {state!r}, where "
                f"alpha-beta reads {read} leaves and not {fewest}. Who chooses at each level?"
            )
    for uneven, is_max in product(UNEVEN, (1, 0)):
        found = attempt.result(deepcopy(uneven), bool(is_max))
        state = _game_of(found, _in_no_order(uneven), str(uneven), is_max)
        if state.legal_moves[0] not in solve(state).best:
            raise NotYet(
                f"With {state.mark(state.player)} to move it turns {uneven} into {state!r}, whose "
                "first branch is not the best. A leaf may stand beside a list."
            )
    return "Alpha-beta then reads just the leaves that Knuth and Moore count."


def _in_no_order(tree: Any) -> object:
    return frozenset(map(_in_no_order, tree)) if isinstance(tree, list | tuple) else tree


def _game_of(found: Any, shape: object, given: str, is_max: int) -> State:
    with suppress(NoughtsError, TypeError):
        if _in_no_order(found) == shape:
            return from_leaves(found, "MAX" if is_max else "MIN")
    raise NotYet(f"For {given} it returns {quoted(found)}. Change only the order of the branches.")


class _Passes(Turn):
    """A clock that lasts for so many passes, and a search that keeps to it."""

    def __init__(self, affordable: int, exact_at: int) -> None:
        super().__init__(Random(0))
        self.depths, self._affordable, self._exact_at = list[int](), affordable, exact_at
        self.fault = ""  # the first one, which is kept in case the answer catches every exception

    @property
    def seconds_left(self) -> float:
        return max(0, 1 - len(self.depths) / (self._affordable + 1))

    def search(self, state: State, depth: int, turn: Turn) -> tuple[Move, bool]:
        self.depths.append(depth)
        self.fault = self.fault or self._fault_in_asking(depth, turn)
        if self.fault:
            raise NotYet(self.fault)
        if depth > self._affordable:
            raise TimeoutError
        return state.legal_moves[-depth], depth == self._exact_at

    def _fault_in_asking(self, depth: int, turn: object) -> str:
        if not hasattr(turn, "seconds_left"):
            return f"It gives search {quoted(turn)} in place of the turn, which has the clock."
        if depth != len(self.depths):
            return f"It asks for the depths {self.depths}. They should be 1, 2, 3 and so on."
        if depth > self._exact_at:
            return "It searches deeper although the last pass was exact."
        if depth > self._affordable + 2:
            return "It goes on searching after the time has run out."
        return ""


def deepening(attempt: Attempt) -> str:
    for affordable, exact_at in (3, DEEPEST), (1, DEEPEST), (7, DEEPEST), (7, 4), (0, DEEPEST):
        state = position("classic", board=".../.../..." if affordable else "XOX/XOO/OX.")
        turn, last = _Passes(affordable, exact_at), min(affordable, exact_at)
        attempt.require_a_body()
        move = attempt.call(state, turn, turn.search)
        if turn.fault:
            raise NotYet(turn.fault)
        if not last and move not in state.legal_moves:
            raise NotYet(
                f"When not even depth 1 finishes, it returns {quoted(move)}. Any move will do."
            )
        if last and move != state.legal_moves[-last]:
            raise NotYet(
                f"There is time for {counted(last, 'pass', 'passes')}, and the last finds "
                f"{state.legal_moves[-last]}. It returns {quoted(move)}."
            )
    return "It always has a move, and it is that of the deepest pass to finish."


def with_table(attempt: Attempt) -> str:
    logs = {
        1: SearchLog(position("classic", moves="a1 b2")),
        2: SearchLog(position("classic", moves="b1")),
    }
    for me, log in logs.items():
        with own_work():
            attempt.number(log.state, me, -inf, inf, {})
    early = (
        "The table was filled under other windows too. Is a value that fell outside its window "
        "stored as a bound? Is it compared with the window that the call began with?"
    )
    attempt.require(_wrong_bound, _calls_that_share_a_table, early)
    praise = _require_savings(attempt.number)
    for me, log in logs.items():
        if fault := fault_in_pruning(log, me):
            raise fault
    return praise


def _calls_that_share_a_table() -> Iterator[tuple[Any, ...]]:
    for me, windows in product((1, 2), (WINDOWS, WINDOWS[1::-1] + WINDOWS[2:])):
        table = dict[object, object]()
        for window, state in product(windows, every_position()[::-7]):
            yield state, me, *window, table


def _wrong_bound(found: float, state: State, me: int, alpha: float, beta: float, _: object) -> str:
    right = outcome(state, me).value
    if found == right or right <= found <= alpha or beta <= found <= right:
        return ""
    given = f"With α = {alpha:g} and β = {beta:g} it gives {found:g} here {for_player(state, me)}"
    return f"{given}, and the value is {right}."


def _require_savings(search: Callable[..., float]) -> str:
    start, repeats = position("classic"), {}
    for me, (window, what) in product((2, 1), RESULTS.items()):
        log, table = SearchLog(start, transpositions=True), dict[object, object]()
        search(log.state, me, *window, table)
        if (nodes := log.nodes) >= 14_000 or not log.searched():
            raise NotYet(
                f"From the empty board it visits {counted(nodes, 'node')}. Does it search with "
                "state.play, prune, and pass the table down?"
            )
        search(log.state, me, *window, table)
        repeats[f"{what} for the empty board {for_player(start, me)}"] = log.nodes - nodes
    # An answer may look up a call's own position, or else each position that it moves to.
    allowed = len(start.legal_moves) if all(repeats.values()) else 0
    for found, repeated in repeats.items():
        if repeated > allowed:
            raise NotYet(f"It has just found {found}, and yet searches again.")
    return f"From the empty board it visits {nodes:,} nodes, and no bound passes for a value."
