"""Tries a convention on late positions, and observes what the program does."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from math import factorial
from random import Random
from types import CodeType, FrameType, ModuleType
from typing import Any
from unittest.mock import MagicMock

from noughts.core import solver
from noughts.core.state import State
from noughts.inference.boards import BITS
from noughts.inference.conventions import CELLS, KEYS, NUMBERINGS, Convention, Reading
from noughts.loading.variants import set_up
from noughts.plugins.built_in import CLASSIC
from noughts.search.own_boards import tokens_in

CALLS_FOR_A_NODE = 120  # at most. Under a wrong convention, a search may never end.
WATCHED_CALLS = 60  # of the search and its helpers, in which its first two marks must show
NAMES = {one: dict(zip(eval(one.code), CELLS, strict=True)) for one in NUMBERINGS}


class _Endless(BaseException):
    """The program has made too many calls."""


@cache
def late_positions(count: int, sizes: tuple[int, ...], is_critical: bool = False) -> list[State]:
    """Return positions that are not lost, with these numbers of empty cells in turn."""
    rng, found, opening = Random(0), list[State](), set_up(CLASSIC).opening
    while len(found) < count:
        state, size = opening, sizes[len(found) % len(sizes)]
        while len(state.legal_moves) > size:
            state = state.play(rng.choice(state.legal_moves))
        if not state.is_over and state not in found:
            right = right_moves(state)
            if solver.solve(state).value >= 0 and not (is_critical and len(right) == size):
                found.append(state)
    return found


def right_moves(state: State) -> list[str]:
    solution = solver.solve(state)
    return [move for move, outcome in solution.outcomes if outcome.value == solution.value]


def scope_for(program: ModuleType, state: State) -> dict[str, Any]:
    names = {"program": program, "state": state, "CELLS": CELLS, "numpy": sys.modules.get("numpy")}
    return names | {"suppress": suppress, "MagicMock": MagicMock}


@lru_cache(maxsize=2000)
def compiled(code: str, mode: str = "exec") -> CodeType:
    return compile(code, "<adapter>", mode)


def run(convention: Convention, scope: dict[str, Any], watch: Callable[[FrameType], None]) -> None:
    """Run the adapter up to its call. `watch` sees each call of the program's own functions."""
    own, previous = scope["program"].__builtins__, sys.getprofile()
    left = 600 + CALLS_FOR_A_NODE * 3 * factorial(len(scope["state"].legal_moves))

    def profile(frame: FrameType, event: str, _: object) -> None:
        nonlocal left
        if event in ("call", "c_call") and frame.f_builtins is own:
            if (left := left - 1) < 0:
                raise _Endless
            if event == "call":
                watch(frame)

    sys.setprofile(profile)
    try:
        exec(compiled("\n".join(convention.lines)), scope)
    except (_Endless, SystemExit) as error:
        raise TimeoutError("it did not return") from error
    finally:
        sys.setprofile(previous)


def scope_after(program: ModuleType, convention: Convention) -> dict[str, Any] | None:
    with suppress(Exception):
        scope = scope_for(program, late_positions(1, (3,))[0])
        run(convention, scope, lambda _: None)
        return scope
    return None


@dataclass
class Trial:
    """What a program did when it was called by one convention."""

    convention: Convention
    legal: Counter[Reading] = field(default_factory=Counter)  # positions, for each reading
    searched: int = 0  # positions in which the search ran
    placed: Counter[tuple[int, bool]] = field(default_factory=Counter)  # by ply, and if rightly
    error: Exception | None = None
    unset: str = ""  # the variable whose absence caused the error
    calls: int = 0  # of the program's own functions

    @property
    def most_legal(self) -> int:
        return max(self.legal.values(), default=0)

    @property
    def reading(self) -> Reading:
        return self.legal.most_common(1)[0][0]

    @property
    def merit(self) -> tuple[int, ...]:
        """How well the convention fits. It depends on legal moves, and never on good ones."""
        in_turn = (
            self.placed[1, True] > self.placed[1, False],
            self.placed[2, True] > self.placed[2, False],
        )
        return *in_turn, self.most_legal, self.searched


def tried(
    program: ModuleType, convention: Convention, searches: set[str], positions: Sequence[State]
) -> Trial:
    """Try a convention. Give up after two first failures, or if the wrong side moves first."""
    trial = Trial(convention)
    for number, state in enumerate(positions):
        scope = scope_for(program, state)
        watcher = _Watcher(scope, searches, convention)
        try:
            run(convention, scope, watcher.see)
        except Exception as error:
            trial.error, trial.unset = error.with_traceback(None), _unset_variable(error, scope)
        else:
            trial.legal.update(watcher.legal_readings())
        trial.calls += watcher.calls
        if isinstance(trial.error, TimeoutError) and not trial.legal:
            break
        trial.searched += watcher.has_searched
        trial.placed.update(enumerate(watcher.placed, 1))
        if trial.placed[1, False]:
            trial.legal.clear()
        if trial.placed[1, False] or (number and not trial.legal):
            break
    return trial


def _unset_variable(error: Exception, scope: dict[str, Any]) -> str:
    if type(error) is NameError:
        return f"program.{error.name}"
    if isinstance(error, AttributeError):
        owners = (name for name in scope if name.startswith("the_") and scope[name] is error.obj)
        return next((f"{owner}.{error.name}" for owner in owners), "")
    return ""


class _Watcher:
    """Observes which marks a search places first, and where the move can be read afterwards."""

    def __init__(self, scope: dict[str, Any], searches: set[str], convention: Convention) -> None:
        self._scope, self._searches, self._convention = scope, searches, convention
        self._variables = [target for target, _ in convention.setup if "." in target]
        self.has_searched, self.calls = False, 0
        self._left = WATCHED_CALLS
        self.placed: list[bool] = []  # whether the first mark, and then the second, was in turn
        self._first: int | None = None  # the cell of the first mark

    def see(self, frame: FrameType) -> None:
        self.calls += 1
        self.has_searched |= frame.f_code.co_name in self._searches
        is_a_function = frame.f_code.co_name.isidentifier()  # and not a comprehension
        if len(self.placed) < 2 and self.has_searched and is_a_function and self._left > 0:
            self._left -= 1
            arguments = [*frame.f_locals.values()]
            parts = [part for one in arguments for part in _parts(one)]
            values = [*arguments, *parts, *map(self._value, self._variables)]
            for new in map(self._new_marks, values):
                if len(new) == 1 and not self.placed:
                    ((self._first, is_mine),) = new.items()
                    self.placed.append(is_mine is True)
                elif len(self.placed) == 1 and new and self._first is not None:
                    later = [mark for cell, mark in new.items() if cell != self._first]
                    self.placed += [later[0] is False] if len(later) == 1 else []

    def _new_marks(self, board: Any) -> dict[int, bool | None]:
        """Return the cells that a board has gained: True for my mark, and False for theirs."""
        cells, mine, theirs = (self._scope[name] for name in ("cells", "mine", "theirs"))
        taken = {n: cell == mine for n, cell in enumerate(cells) if cell in (mine, theirs)}
        if self._convention.form == BITS:
            bits = {
                n for n in range(9) if type(board) is int and 0 < board < 512 and board >> n & 1
            }
            owners = (
                side
                for side in (True, False)
                if bits & {*taken} == {n for n in taken if taken[n] == side}
            )
            return {n: side for side in owners for n in bits - {*taken}}
        with suppress(TypeError, ValueError):
            tokens = tokens_in(board, 9)
            # A negamax may swap the marks at each level.
            for sides in {mine: True, theirs: False}, {mine: False, theirs: True}:
                if tokens and all(sides.get(tokens[n]) == taken[n] for n in taken):
                    return {
                        n: sides.get(t)
                        for n, t in enumerate(tokens)
                        if n not in taken and t != cells[n]
                    }
        return {}

    def _value(self, code: str) -> Any:
        with suppress(Exception):
            return eval(compiled(code, "eval"), self._scope)
        return None

    def legal_readings(self) -> Iterator[Reading]:
        free = self._scope["state"].legal_moves
        places = [
            code
            for place in ["answer", *self._variables]
            for code in _ways_into(place, self._value(place))
        ]
        names = dict(NAMES)
        if isinstance(board := self._scope.get("board"), dict):
            names[KEYS] = dict(zip(list(board)[-9:], CELLS, strict=False))
        for code in places:
            with suppress(TypeError):  # it is not hashable
                if not isinstance(move := self._value(code), bool):
                    yield from (Reading(code, one) for one in names if names[one].get(move) in free)
        for code in dict.fromkeys([*places, "board"]):
            if self._convention.form != BITS and [
                *self._new_marks(board := self._value(code)).values()
            ] == [True]:
                yield Reading(_flattened(code, board))


def _parts(value: Any) -> list[Any]:
    if isinstance(value, tuple | list) and len(value) <= 4:
        return list(value)
    return list(vars(value).values()) if type(value).__dictoffset__ else []


def _ways_into(code: str, value: Any, depth: int = 2) -> Iterator[str]:
    """Yield the code for a value, for its parts, and for each two neighbouring parts as a pair."""
    yield code
    parts: dict[str, Any] = {}
    if isinstance(value, Mapping) and len(value) <= 4:
        parts = {f"{code}[{key!r}]": part for key, part in value.items()}
    elif isinstance(value, tuple | list) or getattr(type(value), "tolist", None):
        with suppress(TypeError):
            parts = {f"{code}[{n}]": part for n, part in enumerate(value) if len(value) <= 4}
    elif type(value).__dictoffset__ and not callable(value):
        parts = {f"{code}.{name}": part for name, part in vars(value).items()}
    yield from (f"({first}, {second})" for first, second in pairwise(parts))
    for inner, part in parts.items() if depth else ():
        yield from _ways_into(inner, part, depth - 1)


def _flattened(code: str, board: Any) -> str:
    if isinstance(board, Mapping):
        return f"list({code}.values())[-9:]"
    return f"[cell for row in {code} for cell in row]" if len(board) == 3 else f"{code}[-9:]"
