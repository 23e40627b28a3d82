"""Reading the move in what a function returns, which may be in the bot's own terms."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from operator import itemgetter
from typing import Any

from noughts.core import optional
from noughts.explain.visits import Run, name_of
from noughts.search.call_log import Call

Part = Callable[[Any], Any]
Reading = Callable[[Any, Run], str | None]


def move_returned(run: Run, call: Call, runs: Sequence[Run]) -> str | None:
    part, read = _way_to_read(call, runs) or (None, None)
    return read(part(call.result), run) if part and read else None


def move_in(call: Call, runs: Sequence[Run]) -> Any:
    """Return the move in a call's result, in the bot's own terms."""
    way = _way_to_read(call, runs)
    return way and way[0](call.result)


def cell_given(run: Run, call: Call, runs: Sequence[Run]) -> str | None:
    """Return the cell that a helper is told to mark.

    An argument is taken for the cell only if it names the cell that each call of the helper marks.
    If it can also be read as a cell that is always free, the helper may be the one to misread it.
    """
    alike = [(r, c) for r in runs for c in r.log.calls if name_of(c) == name_of(call)]
    marked = [(r, c, cell) for r, c in alike if (cell := _cell_marked(r, c))]
    if len({cell for _, _, cell in marked}) < 2:
        return None
    names = call.function.parameters
    getters = [*map(itemgetter, names), *(itemgetter(*pair) for pair in pairwise(names))]
    for get, read in product(getters, _READINGS):
        if all(read(get(c.arguments), r) == cell for r, c, cell in marked):
            may_be_free = any(
                all(_is_free(other(get(c.arguments), r), r, c) for r, c in alike if c.board)
                for other in _READINGS
            )
            return None if may_be_free else read(get(call.arguments), run)
    return None


def _is_free(cell: str | None, run: Run, call: Call) -> bool:
    marks = zip(optional.cells(run.state), call.board or (), strict=True)
    return cell in [name for name, mark in marks if mark is None]


def _cell_marked(run: Run, call: Call) -> str | None:
    """Return the cell in which a call puts a mark, if it changes no other."""
    after = call.result_board or call.board_after
    cells = zip(optional.cells(run.state), call.board or (), after or (), strict=False)
    match [(name, new) for name, old, new in cells if old != new]:
        case [(name, mark)] if mark:
            return name
    return None


def _way_to_read(call: Call, runs: Sequence[Run]) -> tuple[Part, Reading] | None:
    """Return the way to read a function's results that nearly always gives a legal move."""
    last = {
        r: c
        for r in runs
        for c in r.log.calls
        if name_of(c) == name_of(call) and not c.moves and (c.moves == () or not c.board)
    }
    results = [(other, one.result) for other, one in last.items() if one.returned_at]

    def legal(way: tuple[Part, Reading]) -> int:
        part, read = way
        return sum(read(part(result), other) in _legal(other) for other, result in results)

    way = max(product(_parts(call.result), _READINGS), key=legal)
    return way if legal(way) >= 0.85 * len(results) else None


def _legal(run: Run) -> list[str]:
    return [run.state.notation(move) for move in run.state.legal_moves]


def _parts(example: Any) -> Iterator[Part]:
    yield lambda result: result
    keys: Any = example if isinstance(example, dict) else (0, 1, slice(0, 2), slice(1, 3))
    yield from (_item(key) for key in keys)


def _item(key: Any) -> Part:
    def part(result: Any) -> Any:
        if isinstance(result, dict):
            return result.get(key) if isinstance(key, str) else None
        return (
            result[key]
            if isinstance(result, tuple) and len(result) > 1 and not isinstance(key, str)
            else None
        )

    return part


def _cell(place: Any, run: Run) -> str | None:
    names = list(optional.cells(run.state))
    return dict(zip(run.log.order or range(len(names)), names, strict=True)).get(place)


def _as_notation(move: Any, run: Run) -> str | None:
    return next(
        (
            run.state.notation(m)
            for m in run.state.legal_moves
            if move in (m, run.state.notation(m))
        ),
        None,
    )


def _as_index(move: Any, run: Run) -> str | None:
    return _cell(move, run) if type(move) is int else None


def _as_number(move: Any, run: Run) -> str | None:
    return _cell(int(move) - 1, run) if str(move).isdecimal() else None


def _as_row_and_column(move: Any, run: Run) -> str | None:
    match move, optional.layout(run.state):
        case (int(row), int(column)), [first_row, *_] if 0 <= column < len(first_row):
            return _cell(row * len(first_row) + column, run)
    return None


_READINGS: list[Reading] = [_as_notation, _as_index, _as_number, _as_row_and_column]
