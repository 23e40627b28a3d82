"""What a program's source says about its entry, its arguments and its changing state."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from noughts.inference.boards import code_for
from noughts.loading.call_graph import CallGraph, Routine, called_by, identifier
from noughts.loading.outline import changed_by

# Calls that are safe to make while looking for a constant or an empty board.
_HARMLESS = {"float", "int", "str", "list", "tuple", "dict", "range", "zip", "fromkeys", "format"}
_HARMLESS |= {"zeros", "full", "array", "ones", "reshape", "split"}
_BIT_OPERATORS = ast.BitOr, ast.LShift
NOTHING = object()


class SourceFacts:
    def __init__(self, graph: CallGraph, names: dict[str, Any]) -> None:
        self.graph, self._names = graph, names
        self.nodes = [node for statement in graph.statements for node in ast.walk(statement)]
        self.uses_bits = any(isinstance(node, _BIT_OPERATORS) for node in self.nodes)
        self._assigned = defaultdict[str, list[ast.expr | None]](list)
        for node in self.nodes:
            for target, value in _assignments(node):
                self._assigned[identifier(target)].append(value)

    def entries(self) -> list[list[Routine]]:
        """Return the routines that may pick the move, in groups, with the likeliest group first."""
        searches = self.graph.searches
        callers = self._callers(searches)
        further = [one for one in self._callers(callers) if one not in searches]
        groups = callers, searches, further
        return [[one for one in group if one.node.name != "__init__"] for group in groups]

    def _callers(self, routines: list[Routine]) -> list[Routine]:
        names = {one.called_as for one in routines}
        return [one for one in self.graph.routines if one.calls & names and one not in routines]

    def value(self, node: ast.expr) -> Any:
        """Return the value of an expression that does not run the program, or else `NOTHING`."""
        if called_by(node) <= _HARMLESS:
            with suppress(Exception):
                return eval(compile(ast.Expression(node), "", "eval"), dict(self._names))
        return NOTHING

    def made_values(self) -> Iterator[Any]:
        """Yield what the program assigns, returns or passes. Its empty board is among these."""
        for node in self.nodes:
            values = node.args if isinstance(node, ast.Call) else []
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.Return) and node.value:
                values = [node.value]
            made = (one for one in values if not isinstance(one, ast.Name | ast.Attribute))
            yield from map(self.value, made)

    def constants(self, node: ast.expr | None, depth: int = 3) -> list[str] | None:
        """Return the code for each value that an expression can have, or None if that is open."""
        if node is None or not depth:
            return None
        if isinstance(node, ast.IfExp):
            choices: list[ast.expr | None] = [node.body, node.orelse]
        elif not (choices := self._assigned.get(identifier(node) or "?", [])):
            is_changing = any(self.is_reassigned(identifier(one)) for one in ast.walk(node))
            code = "" if is_changing else code_for(self.value(node))
            return [code] if code else None
        found = [self.constants(choice, depth - 1) for choice in choices]
        return None if None in found else list({code: 0 for one in found for code in one or ()})

    def first_value(self, name: str) -> ast.expr | None:
        return next(iter(self._assigned.get(name, ())), None)

    def is_set(self, name: str, as_global: bool) -> bool:
        """Return whether the program sets a global or an attribute anywhere, or imports it."""
        if not as_global:
            return any(
                isinstance(one, ast.Attribute)
                and one.attr == name
                and isinstance(one.ctx, ast.Store)
                for one in self.nodes
            )
        declared = any(isinstance(one, ast.Global) and name in one.names for one in self.nodes)
        return declared or any(name in changed_by(one) for one in self.graph.statements)

    def is_reassigned(self, name: str) -> bool:
        return bool(name) and len(self._assigned.get(name, ())) > 1

    def step_of(self, name: str) -> str:
        """Return "+" or "-" for a counter that changes where a mark is placed, and else ""."""
        for routine in self.graph.routines:
            nodes = list(ast.walk(routine.node))
            if any(isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store) for n in nodes):
                for node in nodes:
                    if isinstance(node, ast.AugAssign) and identifier(node.target) == name:
                        return "+" if isinstance(node.op, ast.Add) else "-"
        return ""

    def arguments(self, routine: Routine, parameters: list[str]) -> dict[str, list[ast.expr]]:
        """Return what the program itself passes for each parameter, from outside its search."""
        inside = {id(node) for one in self.graph.searches for node in ast.walk(one.node)}
        found = defaultdict[str, list[ast.expr]](list)
        for node in self.nodes:
            is_call = isinstance(node, ast.Call) and identifier(node.func) == routine.called_as
            if isinstance(node, ast.Call) and is_call and id(node) not in inside:
                named = [(keyword.arg or "", keyword.value) for keyword in node.keywords]
                for name, value in *zip(parameters, node.args, strict=False), *named:
                    found[name].append(value)
        return found


def _assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    """Yield each target that a node assigns, with its value if the source shows that."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            yield from zip(targets, values, strict=False)
        case ast.Assign([ast.Tuple(targets)]) | ast.For(ast.Tuple(targets)):
            yield from ((target, None) for target in targets)
        case ast.Assign(targets, value):
            yield from ((target, value) for target in targets)
        case ast.AnnAssign(target, _, ast.expr() as value):
            yield target, value
        case ast.AugAssign(target) | ast.For(target) | ast.NamedExpr(target):
            yield target, None


def names_in(routines: list[Routine]) -> set[str]:
    """Return every variable and attribute that these routines mention."""
    return {identifier(node) for one in routines for node in ast.walk(one.node)}
