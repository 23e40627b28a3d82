"""Moves the blame up to a caller, where the function that it called only did as it was told."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace

from noughts.core import optional
from noughts.explain.blame import Blame, Site
from noughts.explain.defects import Defect
from noughts.explain.moves import cell_given, move_returned
from noughts.explain.source import FunctionSource, holds, names_in
from noughts.explain.visits import Run, Visit
from noughts.search.call_log import Call
from noughts.search.own_boards import marks_of

_LOOPS = ast.For, ast.While, ast.comprehension
_ORDERINGS = ast.Lt, ast.LtE, ast.Gt, ast.GtE


def of_taken_cell(blame: Blame, runs: Sequence[Run]) -> Blame | None:
    """Blame the line that tells a helper to put a mark in a cell that is taken."""
    visit, helper = blame.visit, blame.helper
    if blame.kind not in (Defect.BAD_BOARD_HELPER, Defect.HELPER_RAISED):
        return None
    if not (helper and helper.caller and visit.moves is not None):
        return None
    cell = cell_given(visit.run, helper, runs)
    if not (cell and helper.board == marks_of(visit.state) and optional.cells(visit.state)[cell]):
        return None
    site = Site(helper.caller, helper.called_at)
    while site.call.caller and cell_given(visit.run, site.call, runs) == cell:
        site = Site(site.call.caller, site.call.called_at)  # that call only passed the cell on
    return Blame(Defect.TAKEN_CELL, visit, site=site, cell=cell)


def of_later_choice(blame: Blame, runs: Sequence[Run]) -> Blame | None:
    """Blame the line that picks the move, if the search has returned only a value by then."""
    visit = blame.visit
    if blame.kind not in (Defect.WRONG_CHOICE, Defect.BOUND_AS_TIE) or visit.value is None:
        return None
    if visit.call.result != visit.value and move_returned(visit.run, visit.call, runs):
        return None
    site = next((site for one in reversed(visit.path) for site in _choices_after(one)), None)
    return site and replace(blame, site=site)


def _choices_after(search: Visit) -> Iterator[Site]:
    """Yield the lines that compare values after a search, in its caller and in later helpers."""
    run, caller, line = search.run, search.call.caller, search.call.called_at
    if caller is None:
        return
    source = FunctionSource(caller.function, run.log)
    assignments = (node for node in source.statements(ast.Assign) if holds(node, line))
    results = {name for node in assignments for name in names_in(node, ast.Store)}
    yield from _choices(caller, [node for node in source.body if node.lineno > line], results)
    callees = run.callees[caller]
    for helper in callees[callees.index(search.call) + 1 :]:
        results = {name for name, value in helper.arguments.items() if value == search.value}
        if helper.board is None:
            yield from _choices(helper, FunctionSource(helper.function, run.log).body, results)


def _choices(call: Call, statements: list[ast.stmt], results: set[str]) -> Iterator[Site]:
    """Yield the lines that pick one of several items. `results` name the search's value."""
    for statement in statements:
        nodes = list(ast.walk(statement))
        has_loop = any(isinstance(node, _LOOPS) for node in nodes)
        for node in nodes:
            match node:
                case ast.Call(func=ast.Name(id="max" | "min" | "sorted"), args=[_]):
                    yield Site(call, node.lineno)
                case ast.Compare(ops=[test, *_]) if has_loop:
                    if isinstance(test, _ORDERINGS) or results & names_in(node, ast.Load):
                        yield Site(call, node.lineno)
