"""Which line of its function a blame points to."""

import ast

from noughts.explain.blame import Blame
from noughts.explain.defects import Defect
from noughts.explain.source import FunctionSource, holds, names_in

_FROM_THE_LOOP = (Defect.WRONG_BACKUP, Defect.WRONG_CHOICE, Defect.BOUND_AS_TIE)
_FROM_THE_START = (Defect.STARTS_AT_ZERO, Defect.NO_MOVE)


def line_of(blame: Blame, source: FunctionSource) -> int:
    call = blame.call
    if blame.site:
        return blame.site.line
    return _LineFinder(blame, source).line() or call.returned_at or call.function.line


class _LineFinder:
    def __init__(self, blame: Blame, source: FunctionSource) -> None:
        self._blame, self._nodes = blame, source.statements

    def line(self) -> int | None:
        blame, visit = self._blame, self._blame.visit
        if blame.passes_down and blame.other:
            return blame.other.call.called_at
        if blame.kind is Defect.NARROW_DEFAULTS:
            return blame.call.function.line
        if blame.helper or blame.call.raised or not visit.calls:
            return None
        called_at = visit.calls[-1].call.called_at
        if blame.kind in (Defect.PAST_THE_END, Defect.BOARD_LEFT_CHANGED):
            return called_at
        loops = [loop for loop in self._nodes(ast.For, ast.While) if holds(loop, called_at)]
        if not loops:
            return None
        if blame.kind is Defect.SEARCHES_ON:
            return loops[0].lineno
        if blame.kind in (Defect.SKIPS_MOVES, Defect.LEAVES_MOVES_OUT):
            return self._way_out(loops)
        if blame.kind in _FROM_THE_LOOP:
            return self._assignment(loops[0])
        return self._start(loops[0]) if blame.kind in _FROM_THE_START else None

    def _way_out(self, loops: list[ast.stmt]) -> int:
        """Return the line that ends the loop early, or else the loop's own line."""
        returned_at = self._blame.call.returned_at
        breaks = [node.lineno for node in self._nodes(ast.Break) if holds(loops[0], node.lineno)]
        exits = [returned_at] if holds(loops[0], returned_at) else breaks
        if len(exits) != 1:
            return loops[-1].lineno
        tests = [
            n.lineno
            for n in self._nodes(ast.If)
            if n.lineno > loops[0].lineno and n.end_lineno == exits[0]
        ]
        return max(tests, default=exits[0])

    def _assignments(self) -> list[ast.stmt]:
        """Return the assignments to the variables that the call returned."""
        returned_at = self._blame.call.returned_at
        returns = (node for node in self._nodes(ast.Return) if holds(node, returned_at))
        names = {name for node in returns for name in names_in(node, ast.Load)}
        assignments = self._nodes(ast.Assign, ast.AugAssign, ast.AnnAssign)
        return [node for node in assignments if names & names_in(node, ast.Store)]

    def _assignment(self, loop: ast.stmt) -> int | None:
        """Return the line of the loop's last such assignment, or of the test that guards it."""
        line = max((n.lineno for n in self._assignments() if holds(loop, n.lineno)), default=0)
        guards = [
            n
            for n in self._nodes(ast.If)
            if holds(n, line) and n.lineno > self._blame.visit.calls[-1].call.called_at
        ]
        return guards[-1].lineno if guards else line

    def _start(self, loop: ast.stmt) -> int | None:
        """Return the line that first sets the value with which the loop compares."""
        inside = [n for n in self._nodes(ast.Assign) if holds(loop, n.lineno)]
        updated = {name for node in inside for name in names_in(node, ast.Store)}
        before = [
            n
            for n in self._nodes(ast.Assign)
            if n.lineno < loop.lineno and updated & names_in(n, ast.Store)
        ]
        numbers = [n.lineno for n in before if ast.unparse(n).rpartition("= ")[2] != "None"]
        return max(numbers, default=None)
