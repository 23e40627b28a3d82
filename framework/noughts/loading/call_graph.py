"""Which functions of a program call which, from the source alone. A method goes by its name."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

_LOOPS = ast.For, ast.While, ast.comprehension


@dataclass(eq=False)
class Routine:
    """A function or a method. The functions that are nested in it count as part of it."""

    node: ast.FunctionDef
    owner: str = ""  # its class

    @property
    def name(self) -> str:
        return f"{self.owner}.{self.node.name}".removeprefix(".")

    @property
    def called_as(self) -> str:
        return self.owner if self.node.name == "__init__" else self.node.name

    @property
    def decorators(self) -> set[str]:
        return {*map(identifier, self.node.decorator_list)}

    @property
    def takes_self(self) -> bool:
        return bool(self.owner) and not self.decorators & {"staticmethod", "classmethod"}

    @property
    def parameters(self) -> list[str]:
        is_bound = bool(self.owner) and "staticmethod" not in self.decorators
        return [one.arg for one in self.node.args.args[is_bound:]]

    @property
    def optional_parameters(self) -> list[str]:
        return self.parameters[len(self.parameters) - len(self.node.args.defaults) :]

    @cached_property
    def attributes(self) -> set[str]:
        return {node.attr for node in ast.walk(self.node) if isinstance(node, ast.Attribute)}

    @cached_property
    def calls(self) -> set[str]:
        return called_by(self.node)


def identifier(node: ast.AST) -> str:
    """Return `b` for the expression `b` or `a.b`, and otherwise an empty string."""
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def called_by(node: ast.AST, callbacks: bool = True) -> set[str]:
    """Return the names that the code calls. Without `callbacks`, lambdas are left out."""
    waiting, names = [node], set[str]()
    for one in waiting:
        if isinstance(one, ast.Call):
            names.add(identifier(one.func))
            names.update(identifier(key.value) for key in one.keywords if key.arg == "key")
        if callbacks or not isinstance(one, ast.Lambda):
            waiting += ast.iter_child_nodes(one)
    return names


class CallGraph:
    def __init__(self, statements: Sequence[ast.stmt]) -> None:
        self.statements, self.routines = statements, list(_routines(statements))

    def named(self, names: Iterable[str]) -> list[Routine]:
        names = set(names)
        return [one for one in self.routines if one.called_as in names]

    def reached(self, names: Iterable[str], callbacks: bool = True) -> list[Routine]:
        """Return the routines of these names, and all that they may call."""
        found = self.named(names)
        for routine in found:
            calls = routine.calls if callbacks else called_by(routine.node, callbacks=False)
            properties = (
                one for one in self.named(routine.attributes) if "property" in one.decorators
            )
            found += [one for one in (*self.named(calls), *properties) if one not in found]
        return found

    @cached_property
    def searches(self) -> list[Routine]:
        """The routines that recurse in a loop. One that asks a person again is not a search."""
        return [one for one in self.routines if self._is_search(one)]

    def _is_search(self, routine: Routine) -> bool:
        nested = [one for one in ast.walk(routine.node) if isinstance(one, ast.FunctionDef)][1:]
        if nested and CallGraph(nested).searches:
            return True
        below = self.reached(routine.calls)
        cycle = [one for one in below if routine in self.reached(one.calls)]
        return (
            routine in below
            and not any("input" in one.calls for one in cycle)
            and any(isinstance(n, ast.Return) and n.value for n in ast.walk(routine.node))
            and any(isinstance(n, _LOOPS) for one in cycle for n in ast.walk(one.node))
        )

    def plays_a_game(self, statement: ast.stmt) -> bool:
        """Return whether a top-level statement asks for input, loops or runs the search."""
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return False
        calls = called_by(statement, callbacks=False)
        reached = self.reached(calls, callbacks=False)
        return (
            any(isinstance(node, ast.While) for node in ast.walk(statement))
            or "input" in calls.union(*(one.calls for one in reached))
            or any(one in self.searches for one in reached)
        )


def _routines(statements: Sequence[ast.stmt], owner: str = "") -> Iterator[Routine]:
    for node in statements:
        if isinstance(node, ast.FunctionDef):
            yield Routine(node, owner)
        elif isinstance(node, ast.ClassDef):
            yield from _routines(node.body, node.name)
