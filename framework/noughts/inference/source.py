"""What a program's source says about its entry, its arguments and its changing state."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from noughts.inference.boards import code_for, form_of
from noughts.loading.call_graph import CallGraph, Routine, called_by, identifier
from noughts.loading.outline import Definition, changed_by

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
        return [[one for one in group if _may_pick_a_move(one)] for group in groups]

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
            values = node.defaults if isinstance(node, ast.arguments) else values
            made = (one for one in values if not isinstance(one, ast.Name | ast.Attribute))
            yield from map(self.value, made)

    def constants(self, expressions: Sequence[ast.expr | None], depth: int = 4) -> list[str]:
        """Return the code for each value that the expressions can have, if that is known."""
        found: list[str] = []
        for node in expressions:
            if node is None or not depth:
                return []
            if isinstance(node, ast.IfExp):
                values = self.constants([node.body, node.orelse], depth - 1)
            elif assigned := self._assigned.get(identifier(node) or "?"):
                values = self.constants(assigned, depth - 1)
            else:
                names = [identifier(one) for one in ast.walk(node)]
                is_fixed = all(len(self._assigned.get(name, ())) < 2 for name in names if name)
                value = self.value(node) if is_fixed else NOTHING
                values = [] if form_of(value) else [*filter(None, [code_for(value)])]
            if not values:
                return []
            found += values
        return list(dict.fromkeys(found))

    def guard(self, routine: Routine, name: str) -> list[str]:
        """Return the value of a variable, if the routine is called under `if variable == value`."""
        tests = [
            test
            for node in self.nodes
            if isinstance(node, ast.If)
            and any(routine.called_as in called_by(n) for n in node.body)
            for test in ast.walk(node.test)
            if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)
        ]
        values = [test.comparators[0] for test in tests if identifier(test.left) == name != ""]
        return [] if routine in self.graph.searches else self.constants(values)

    def first_value(self, name: str) -> ast.expr | None:
        return next(filter(None, self._assigned.get(name or "?", ())), None)

    def is_set(self, name: str, as_global: bool) -> bool:
        """Return whether the program sets a global or an attribute anywhere, or imports it."""
        if not as_global:
            return any(
                isinstance(n, ast.Attribute)
                for one in self.graph.statements
                for n in _stores(one, name)
            )
        declared = any(isinstance(one, ast.Global) and name in one.names for one in self.nodes)
        return declared or any(name in changed_by(one) for one in self.graph.statements)

    def changes(self, name: str, owner: str) -> bool:
        """Return whether a global, or an attribute of the class `owner`, is set more than once."""
        if not owner:
            declared = any(isinstance(one, ast.Global) and name in one.names for one in self.nodes)
            top = (one for one in self.graph.statements if not isinstance(one, Definition))
            return declared or sum(len(_stores(one, name)) for one in top) > 1
        return any(
            isinstance(node, ast.Attribute)
            and (
                identifier(node.value) != "self" or (one.owner == owner and one.called_as != owner)
            )
            for one in self.graph.routines
            for node in _stores(one.node, name)
        )

    def is_written_to(self, name: str) -> bool:
        """Return whether the program assigns to an item of this variable."""
        stores = (one for one in self.nodes if isinstance(one, ast.Subscript) and _is_store(one))
        return any(identifier(part) == name for one in stores for part in ast.walk(one.value))

    def step_of(self, name: str) -> str:
        """Return "+" or "-" for a counter that changes where a mark is placed, and else ""."""
        for routine in self.graph.routines:
            nodes = list(ast.walk(routine.node))
            if any(isinstance(n, ast.Subscript) and _is_store(n) for n in nodes):
                for node in nodes:
                    if isinstance(node, ast.AugAssign) and identifier(node.target) == name:
                        return "+" if isinstance(node.op, ast.Add) else "-"
        return ""

    def arguments(self, routine: Routine) -> dict[str, list[ast.expr]]:
        """Return what the program itself passes for each parameter, from outside its search."""
        inside = {id(node) for one in self.graph.searches for node in ast.walk(one.node)}
        found = defaultdict[str, list[ast.expr]](list)
        for node in self.nodes:
            is_call = isinstance(node, ast.Call) and identifier(node.func) == routine.called_as
            if isinstance(node, ast.Call) and is_call and id(node) not in inside:
                named = [(keyword.arg or "", keyword.value) for keyword in node.keywords]
                for name, value in *zip(routine.parameters, node.args, strict=False), *named:
                    found[name].append(value)
        return found


def _may_pick_a_move(routine: Routine) -> bool:
    loops = any(isinstance(node, ast.While) for node in ast.walk(routine.node))
    return routine.node.name != "__init__" and not (loops and "input" in routine.calls)


def _is_store(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _stores(code: ast.AST, name: str) -> list[ast.AST]:
    return [node for node in ast.walk(code) if identifier(node) == name and _is_store(node)]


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
        case ast.arg(name):
            yield ast.Name(name), None
