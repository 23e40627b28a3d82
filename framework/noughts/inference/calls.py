"""Lists the arguments with which a program's routine might be called, and the objects for them."""

import ast
import inspect
from itertools import product
from types import ModuleType
from typing import Any, NamedTuple

from noughts.inference.boards import Form, form_of
from noughts.inference.conventions import BITBOARDS, MARKS, WINDOW, Convention, Marks, Setup
from noughts.inference.source import SourceFacts
from noughts.inference.trials import scope_after
from noughts.loading.call_graph import Routine, called_by, identifier
from noughts.search.functions import ALPHA, BETA

ONCE = ["board", "theirs", *BITBOARDS]  # no call takes one of these twice


class Code(NamedTuple):
    """An expression, and the assignments that must come before it."""

    text: str
    setup: Setup = ()


class Calls:
    def __init__(self, program: ModuleType, facts: SourceFacts) -> None:
        self._program, self._facts = program, facts
        # The program's globals and those of its own modules, by the code that reaches each.
        self.globals = {f"program.{name}": thing for name, thing in vars(program).items()}
        for path, module in list(self.globals.items()):
            if (
                inspect.ismodule(module)
                and vars(module).get("__builtins__") is program.__builtins__
            ):
                self.globals |= {f"{path}.{name}": thing for name, thing in vars(module).items()}

    def of(self, entry: Routine) -> list[Code]:
        if not (path := self._path_to(entry.owner or entry.node.name)):
            return []
        receivers = self._instances(entry.owner, 1) if entry.takes_self else [Code(path)]
        method = f".{entry.node.name}" if entry.owner else ""
        calls = [
            Code(f"{owner.text}{method}({given.text})", (*owner.setup, *given.setup))
            for owner, given in product(receivers, self._arguments(entry, 2))
        ]
        calls = [call._replace(setup=tuple(dict.fromkeys(call.setup))) for call in calls]
        return [call for call in calls if len(dict(call.setup)) == len(call.setup)]

    def made_by(self, setup: Setup) -> dict[str, Any] | None:
        """Return the objects that these assignments make, or None if they fail."""
        sample = Convention(
            "", Form("list(cells)", "", "' '"), Marks("'X'", "'O'", True), setup, "0"
        )
        scope = scope_after(self._program, sample)
        return scope and {name: scope[name] for name, _ in setup}

    def _path_to(self, name: str) -> str:
        return next((path for path in self.globals if path.endswith(f".{name}")), "")

    def _instances(self, kind: str, depth: int) -> list[Code]:
        variable, path = f"the_{kind.lower()}", self._path_to(kind)
        bases = [base.__name__ for base in self.globals[path].__mro__]
        makers = [one for base in bases for one in self._facts.graph.named([base]) if one.owner]
        ways = [Code("")]
        if makers:
            ways = self._arguments(Routine(makers[0].node, kind), depth)
        elif fields := list(getattr(self.globals[path], "__annotations__", ()))[:3]:  # a dataclass
            values = product(self._plain_values, repeat=len(fields))
            ways += [Code(", ".join(one)) for one in values if _are_distinct(list(one))]
        made = [(*way.setup, (variable, f"{path}({way.text})")) for way in ways]
        bare = ((variable, f"object.__new__({path})"),)  # if its `__init__` starts a game
        return [Code(variable, setup) for setup in [*filter(self.made_by, made)] or [bare]]

    @property
    def _plain_values(self) -> list[str]:
        return ["board", *MARKS, *BITBOARDS * self._facts.uses_bits]

    def _arguments(self, routine: Routine, depth: int) -> list[Code]:
        names, optional = routine.parameters, routine.optional_parameters
        passed = self._facts.arguments(routine)
        names = [name for name in names if name in passed or name not in optional]
        # Parameters to which the program passes one variable get one value.
        keys = [ascii([*map(ast.dump, passed.get(name, []))] or name) for name in names]
        choices = {
            key: self._values(routine, name, passed.get(name, []), depth)
            for key, name in reversed(list(zip(keys, names, strict=True)))
        }
        found = []
        for values in product(*choices.values()):
            chosen = [dict(zip(choices, values, strict=True))[key] for key in keys]
            if _are_distinct([one.text for one in chosen]):
                pairs = zip(names, chosen, strict=True)
                text = ", ".join(f"{name}=" * (name in optional) + one.text for name, one in pairs)
                found.append(Code(text, tuple(step for one in chosen for step in one.setup)))
        return found

    def _values(
        self, routine: Routine, name: str, passed: list[ast.expr], depth: int
    ) -> list[Code]:
        """Return what a parameter may be given, by how it is used and what the program passes."""
        facts, nodes = self._facts, list(ast.walk(routine.node))
        guarded = facts.guard(routine, identifier(passed[0])) if len(passed) == 1 else []
        if constants := guarded or facts.constants(passed):
            return [*map(Code, constants)]
        if any(isinstance(n, ast.Subscript) and identifier(n.value) == name for n in nodes):
            return [Code("board")]
        sources = [facts.first_value(identifier(value)) or value for value in passed]
        if any(called_by(source) & {"len", "count", "sum"} for source in sources):
            return [Code("empty_cells")]
        if name.lower() in ALPHA + BETA:
            return [Code('float("-inf")' if name.lower() in ALPHA else 'float("inf")')]
        values = self._plain_values + [WINDOW] * (routine.node.name == "__init__")
        is_open = (isinstance(one, ast.Compare | ast.UnaryOp | ast.Constant) for one in sources)
        values += ["True", "False", "empty_cells"] * (not passed or any(is_open))
        objects = self._objects_with_a_board(routine.owner, depth - 1) if depth else []
        return [*objects, *map(Code, values)]

    def _objects_with_a_board(self, other_than: str, depth: int) -> list[Code]:
        def has_a_board(thing: Any, levels: int) -> bool:
            parts = getattr(thing, "__dict__", {}).values()
            is_bits = self._facts.uses_bits and any(isinstance(one, int | list) for one in parts)
            return is_bits or any(form_of(one) or (levels and has_a_board(one, 0)) for one in parts)

        kinds = {one.owner: self._path_to(one.owner) for one in self._facts.graph.routines}
        return [
            code
            for kind, path in kinds.items()
            if kind != other_than and inspect.isclass(self.globals.get(path))
            for code in self._instances(kind, depth)
            if has_a_board((self.made_by(code.setup) or {}).get(code.text), 1)
        ]


def _are_distinct(values: list[str]) -> bool:
    return all(values.count(value) < 2 for value in ONCE)
