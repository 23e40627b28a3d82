"""Finding the position that a call of a bot's own function is about."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, tee
from types import CodeType, FrameType
from typing import Any, NamedTuple

from noughts.core import optional
from noughts.core.state import Move, State
from noughts.search import bitboards
from noughts.search.functions import Function
from noughts.search.own_boards import UNKNOWN, BoardReader, Marks, marks_of, reader_for
from noughts.search.proxy import RecordingProxy, proxy_among

TRIES = 3  # calls in which a function shows no board, before it is taken to have none
MOST_ATTRIBUTES = 30
Line = list[tuple[Move, State]]
Route = tuple[Any, ...]  # a variable's name, then the attributes or indexes that lead on from it


class BoardReference(NamedTuple):
    """The place where a bot keeps a board, so that the board can be read again later."""

    holder: Any
    route: Route

    @property
    def board(self) -> Any:
        found = self.holder
        for step in self.route:
            found = (found if isinstance(found, dict | tuple | list) else vars(found))[step]
        return found


class BitboardsReference(NamedTuple):
    first: BoardReference
    second: BoardReference
    is_reversed: bool
    near: State


Reference = BoardReference | BitboardsReference


class Locator:
    def __init__(self) -> None:
        self.readers: dict[type, BoardReader] = {}  # by the type of board
        self._routes: dict[CodeType, tuple[bool, Route]] = {}  # and whether they begin at a global
        self._bitboards: dict[CodeType, tuple[tuple[bool, Route], tuple[bool, Route], bool]] = {}
        self._misses = Counter[CodeType]()
        self._marks: dict[tuple[type, tuple[Any, ...]], Marks] = {}
        self._lines: dict[tuple[State, Marks], Line | None] = {}

    def reference(self, frame: FrameType, function: Function, near: State) -> Reference | None:
        """Return where a call keeps its state or board, which is at most one move past `near`."""
        code = frame.f_code
        if code not in self._routes and code not in self._bitboards and self._misses[code] < TRIES:
            self._look_for_a_board(frame, function, near)
        if code in self._bitboards:
            first, second, is_reversed = self._bitboards[code]
            return BitboardsReference(_at(frame, *first), _at(frame, *second), is_reversed, near)
        return _at(frame, *self._routes[code]) if code in self._routes else None

    def _look_for_a_board(self, frame: FrameType, function: Function, near: State) -> None:
        code = frame.f_code
        places = (((is_global, r), v) for is_global, r, v in _variables(frame, function))
        for_boards, for_bits = tee(places)
        if found := next(
            (place for place, value in for_boards if self._is_board(value, near)), None
        ):
            self._routes[code] = found
        elif bitboards.works_with_bits(code) and (pair := bitboards.find(for_bits, near)):
            self._bitboards[code] = pair
        else:
            self._misses[code] += 1

    def _is_board(self, value: Any, near: State) -> bool:
        if proxy_among([value]):
            return True
        if type(value) not in self.readers and (reader := reader_for(value, near)):
            self.readers[type(value)] = reader
        return self._is_readable(value)

    def _is_readable(self, value: Any) -> bool:
        """Return whether a value has the same tokens as the boards that were already seen."""
        try:
            tokens = self.readers[type(value)].tokens(value) if type(value) in self.readers else ()
            known = self.readers[type(value)].marks if tokens else {}
            return bool(tokens) and sum(known.get(t, UNKNOWN) == UNKNOWN for t in tokens) <= 1
        except TypeError:
            return False

    def read(self, reference: Reference) -> RecordingProxy | Marks | None:
        try:
            if isinstance(reference, BitboardsReference):
                first, second, is_reversed, near = reference
                return bitboards.read(first.board, second.board, is_reversed, near)
            board = reference.board
            if (kind := type(board)) not in self.readers:
                return proxy_among([board])
            key = kind, self.readers[kind].tokens(board)
            if key not in self._marks:
                self._marks[key] = self.readers[kind].read(key[1])
            return self._marks[key]
        except (
            LookupError,
            TypeError,
            AttributeError,
        ):  # this time the variable holds something else
            return None

    def marks_in(self, result: Any, near: State) -> Marks | None:
        """Return the board in a function's result, if there is one."""
        for route, value in _parts((), result, 1):
            if self._is_board(value, near):
                found = self.read(BoardReference(result, route))
                return marks_of(found._original) if isinstance(found, RecordingProxy) else found
        return None

    def line(self, state: State, marks: Marks) -> Line | None:
        """Return the legal moves from a state to a board, each with the state after it."""
        if (state, marks) not in self._lines:
            line = _line(state, marks)
            if line is None:  # a negamax may swap the marks, so that the mover's is always the same
                swapped: dict[str | None, str | None] = {"X": "O", "O": "X"}
                line = _line(state, tuple(swapped.get(mark, mark) for mark in marks), 1) or None
            self._lines[state, marks] = line
        return self._lines[state, marks]


def _at(frame: FrameType, is_global: bool, route: Route) -> BoardReference:
    if is_global:
        return BoardReference(frame.f_globals, route)
    return BoardReference(frame.f_locals.get(route[0]), route[1:])


def _line(state: State, marks: Marks, most: int = 2) -> Line | None:
    if (now := marks_of(state)) == marks:
        return []
    if most and all(old in (None, new) for old, new in zip(now, marks, strict=True)):
        for move in state.legal_moves:
            if (rest := _line(after := state.play(move), marks, most - 1)) is not None:
                return [(move, after), *rest]
    return None


def _variables(frame: FrameType, function: Function) -> Iterator[tuple[bool, Route, Any]]:
    """Yield the variables that may hold a board: arguments, then the closure, then globals."""
    code, local, shared = frame.f_code, frame.f_locals, frame.f_globals
    arguments = [name for name in function.parameters if name in local]
    yield from ((False, (name,), local[name]) for name in arguments)
    for name in [*arguments, *code.co_freevars]:
        yield from ((False, *part) for part in _parts((name,), local.get(name), 2))
    # A search may leave a global board wholly to its helpers.
    for name in [*code.co_names, *(shared if function.is_recursive else ())]:
        yield from ((True, *part) for part in _parts((name,), shared.get(name), 2))


def _parts(route: Route, value: Any, depth: int) -> Iterator[tuple[Route, Any]]:
    """Yield a value, and its parts if it is an object or a short tuple."""
    yield route, value
    if not depth or proxy_among([value]) or isinstance(value, type | type(optional)):
        return
    if isinstance(value, tuple | list):
        inside: Any = enumerate(
            value if len(value) <= (6 if isinstance(value, tuple) else 2) else ()
        )
    else:
        inside = vars(value).items() if type(value).__dictoffset__ else ()
    for step, part in islice(inside, MOST_ATTRIBUTES):
        yield from _parts((*route, step), part, depth - 1)
