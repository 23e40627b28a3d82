"""Which line of a function to show for a verdict, and the source around it."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import suppress

from noughts.debugging.verdicts import Kind, Verdict
from noughts.tracing.call_log import Call

MOST_LINES = 24
_FROM_THE_LOOP = (Kind.WRONG_BACKUP, Kind.WRONG_CHOICE, Kind.BOUND_AS_TIE)
_FROM_THE_START = (Kind.STARTS_AT_ZERO, Kind.NO_MOVE)


class Source:
    def __init__(self, verdict: Verdict) -> None:
        self._verdict, function = verdict, verdict.call.function
        # A worker process has not got the source of the cells of a running notebook.
        self._lines = verdict.visit.run.log.sources[function.file] or linecache.getlines(
            function.file
        )
        self._definition = _definition(self._lines, verdict.call)
        self.line = self._line() or verdict.call.returned_at or function.line

    def excerpt(self) -> list[tuple[int, str]]:
        """The function, or as much of it around the line as is easily read."""
        first, last = self.line - 3, self.line + 3
        if self._definition:
            first, last = self._definition.lineno, self._definition.end_lineno or last
        first = max(1, first, min(self.line - MOST_LINES * 2 // 3, last - MOST_LINES + 1))
        lines = self._lines[first - 1 : min(last, first + MOST_LINES - 1)]
        return [(n, text.rstrip().expandtabs(4)) for n, text in enumerate(lines, first)]

    def _line(self) -> int | None:
        verdict, visit = self._verdict, self._verdict.visit
        if verdict.passes_down and verdict.other:
            return verdict.other.call.called_at
        if verdict.helper or verdict.call.raised or not visit.calls:
            return None
        called_at = visit.calls[-1].call.called_at
        if verdict.kind in (Kind.PAST_THE_END, Kind.BOARD_LEFT_CHANGED):
            return called_at
        loops = [loop for loop in self._nodes(ast.For, ast.While) if _holds(loop, called_at)]
        if not loops:
            return None
        if verdict.kind is Kind.SKIPS_MOVES:
            return self._way_out(loops)
        if verdict.kind in _FROM_THE_LOOP:
            return self._assignment(loops[0])
        return self._start(loops[0]) if verdict.kind in _FROM_THE_START else None

    def _nodes(self, *kinds: type) -> Iterator[ast.stmt]:
        nodes = ast.walk(self._definition) if self._definition else ()
        found = [n for n in nodes if isinstance(n, ast.stmt) and isinstance(n, kinds)]
        return iter(sorted(found, key=lambda node: node.lineno))

    def _way_out(self, loops: list[ast.stmt]) -> int:
        """The test that ends the loop early, or else the `return` in it, or the loop's own line."""
        returned_at = self._verdict.call.returned_at
        breaks = [node.lineno for node in self._nodes(ast.Break) if _holds(loops[0], node.lineno)]
        exits = [returned_at] if _holds(loops[0], returned_at) else breaks
        if len(exits) != 1:
            return loops[-1].lineno
        tests = [
            n.lineno
            for n in self._nodes(ast.If)
            if n.lineno > loops[0].lineno and n.end_lineno == exits[0]
        ]
        return max(tests, default=exits[0])

    def _assignments(self) -> list[ast.stmt]:
        """Those to a variable that the call returned."""
        returned_at = self._verdict.call.returned_at
        returns = (node for node in self._nodes(ast.Return) if _holds(node, returned_at))
        names = {name for node in returns for name in _names(node, ast.Load)}
        assignments = self._nodes(ast.Assign, ast.AugAssign, ast.AnnAssign)
        return [node for node in assignments if names & _names(node, ast.Store)]

    def _assignment(self, loop: ast.stmt) -> int | None:
        """The last in the loop, or the test that guards it."""
        line = max((n.lineno for n in self._assignments() if _holds(loop, n.lineno)), default=0)
        guards = [
            n
            for n in self._nodes(ast.If)
            if _holds(n, line) and n.lineno > self._verdict.visit.calls[-1].call.called_at
        ]
        return guards[-1].lineno if guards else line

    def _start(self, loop: ast.stmt) -> int | None:
        """Where the value that the loop compares with is first set."""
        inside = [n for n in self._nodes(ast.Assign) if _holds(loop, n.lineno)]
        updated = {name for node in inside for name in _names(node, ast.Store)}
        before = [
            n
            for n in self._nodes(ast.Assign)
            if n.lineno < loop.lineno and updated & _names(n, ast.Store)
        ]
        numbers = [n.lineno for n in before if ast.unparse(n).rpartition("= ")[2] != "None"]
        return max(numbers, default=None)


def _definition(lines: list[str], call: Call) -> ast.FunctionDef | None:
    with suppress(SyntaxError, ValueError):  # a cell may hold magics
        for node in ast.walk(ast.parse("".join(lines))):
            if isinstance(node, ast.FunctionDef) and node.name == call.function.name:
                first = min(part.lineno for part in [node, *node.decorator_list])
                if first == call.function.line:
                    return node
    return None


def _holds(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or 0)


def _names(node: ast.AST, use: type) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
