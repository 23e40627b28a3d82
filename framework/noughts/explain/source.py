"""The source of a bot's function."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent

from noughts.search.call_log import CallLog
from noughts.search.functions import Function
from noughts.search.trace import Trace

MOST_LINES = 24


class FunctionSource:
    """For a `function` with no name, it is the innermost function that holds the line."""

    def __init__(self, function: Function, log: CallLog | Trace | None = None) -> None:
        # A worker process has not got the source of the cells of a running notebook.
        self._lines = (log and log.sources[function.file]) or linecache.getlines(function.file)
        self.whole_file = _nodes(self._lines)
        self._functions = [node for node in self.whole_file if isinstance(node, ast.FunctionDef)]
        definitions = (one for one in reversed(self._functions) if _defines(one, function))
        self._definition = next(definitions, None)

    @property
    def is_known(self) -> bool:
        return self._definition is not None

    @property
    def is_nested(self) -> bool:
        line = self._definition.lineno if self._definition else 0
        return sum(holds(function, line) for function in self._functions) > 1

    @property
    def body(self) -> list[ast.stmt]:
        return self._definition.body if self._definition else []

    def line(self, number: int) -> str:
        return "".join(self._lines[number - 1 : number])

    def passes(self, line: int, callee: Function, parameter: str) -> bool:
        """Return whether the call on this line may pass an argument for `parameter`."""
        calls = (n for n in self.whole_file if isinstance(n, ast.Call) and n.lineno == line)
        call = next((n for n in calls if ast.unparse(n.func).endswith(callee.name)), None)
        if call is None or "*" in ast.unparse(call):
            return True
        by_place = [name for name in callee.parameters if name != "self"][: len(call.args)]
        return parameter in [*by_place, *(keyword.arg for keyword in call.keywords)]

    def excerpt(self, line: int) -> list[tuple[int, str]]:
        """Return the function's numbered lines, or those around `line` if the function is long."""
        first, last = line - 3, line + 3
        if self._definition:
            first, last = min(line, self._definition.lineno), self._definition.end_lineno or last
        first = max(1, first, min(line - MOST_LINES * 2 // 3, last - MOST_LINES + 1))
        lines = self._lines[first - 1 : min(last, first + MOST_LINES - 1)]
        texts = dedent("\n".join(text.rstrip().expandtabs(4) for text in lines)).splitlines()
        return list(enumerate(texts, first))

    def statements(self, *kinds: type) -> Iterator[ast.stmt]:
        """Yield the function's statements of these kinds, from the top down."""
        nodes = ast.walk(self._definition) if self._definition else ()
        found: list[ast.stmt] = [n for n in nodes if isinstance(n, ast.stmt) and type(n) in kinds]
        return iter(sorted(found, key=lambda node: node.lineno))


def holds(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or 0)


def names_in(node: ast.AST, use: type) -> set[str]:
    """Return the variables that a node reads (`ast.Load`) or sets (`ast.Store`)."""
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _nodes(lines: list[str]) -> list[ast.AST]:
    with suppress(SyntaxError, ValueError):  # a cell may hold magics
        return list(ast.walk(ast.parse("".join(lines))))
    return []


def _defines(node: ast.FunctionDef, function: Function) -> bool:
    first = min([node.lineno, *(one.lineno for one in node.decorator_list)])
    if not function.name:
        return first <= function.line <= (node.end_lineno or 0)
    return (node.name, first) == (function.name, function.line)
