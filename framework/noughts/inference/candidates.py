"""Lists the ways in which one routine of a program might be called."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from itertools import product
from types import ModuleType
from typing import Any

from noughts.inference import boards
from noughts.inference.boards import BITS, Form, code_for, form_of
from noughts.inference.conventions import Convention, Marks
from noughts.inference.source import SourceFacts, names_in
from noughts.inference.trials import scope_after
from noughts.loading.call_graph import Routine, called_by, identifier
from noughts.loading.outline import uses
from noughts.search.functions import ALPHA, BETA

Setup = tuple[tuple[str, str], ...]
MARKS, BITBOARDS, WINDOW = ["mine", "theirs"], ["my_bits", "their_bits"], "MagicMock()"
ONCE = ["board", *MARKS, *BITBOARDS]  # no call takes one of these twice
PLAIN = Form("list(cells)", "", "' '")


class Candidates:
    def __init__(self, program: ModuleType, facts: SourceFacts, entry: Routine) -> None:
        self._program, self._facts, self._entry = program, facts, entry
        self.reached = facts.graph.reached([entry.called_as])
        self._read = names_in(self.reached)
        self._globals = set[str]().union(*(uses(one.node) for one in self.reached))
        # The program's own modules, classes and functions, by the code that reaches each.
        self._things = {f"program.{name}": thing for name, thing in vars(program).items()}
        for path, module in list(self._things.items()):
            if (
                isinstance(module, ModuleType)
                and vars(module).get("__builtins__") is program.__builtins__
            ):
                self._things |= {f"{path}.{name}": thing for name, thing in vars(module).items()}

    def conventions(self, is_guessed: bool) -> Iterator[Convention]:
        """Yield conventions with the program's own forms of board, or else with common forms."""
        facts, pairs = self._facts, boards.mark_pairs(self._facts.nodes, self._things.values())
        forms = [*filter(None, map(form_of, facts.made_values()))] + [BITS] * facts.uses_bits
        calls = set[str]().union(*(one.calls for one in self.reached))
        may_exit = not calls.isdisjoint({"exit", "quit", "input"})
        for setup, call in self._calls():
            state = list(self._state(setup))
            own = dict.fromkeys([*filter(None, (form_of(value) for _, value in state)), *forms])
            common = [
                form for form in dict.fromkeys(boards.plain_forms(facts.nodes)) if form not in own
            ]
            slots = {
                path: options for path, value in state if (options := self._options(path, value))
            }
            for form, pair in product(common if is_guessed else own, pairs):
                sides = [
                    Marks(a, b, fixed) for fixed in (False, True) for a, b in (pair, pair[::-1])
                ]
                if form.empty in pair or (form == BITS and pair != pairs[0]):
                    continue
                for marks, values in product(sides, product(*slots.values())):
                    changes = [change for change in zip(slots, values, strict=True) if change[1]]
                    yield Convention(
                        self._entry.name, form, marks, (*setup, *changes), call, may_exit
                    )

    def _calls(self) -> Iterator[tuple[Setup, str]]:
        """Yield each call of the entry, with the assignments that make the objects for it."""
        entry, name = self._entry, self._entry.node.name
        if not (path := self._path_to(entry.owner or name)):
            return
        is_static = bool(
            {*map(identifier, entry.node.decorator_list)} & {"staticmethod", "classmethod"}
        )
        receivers = self._objects(entry.owner) if entry.owner and not is_static else [((), path)]
        for (setup, receiver), (more, arguments) in product(receivers, self._arguments(entry, 2)):
            function = f"{receiver}.{name}" if entry.owner else receiver
            if len(dict(both := tuple(dict.fromkeys((*setup, *more))))) == len(both):
                yield both, f"{function}({arguments})"

    def _path_to(self, name: str) -> str:
        return next((path for path in self._things if path.endswith(f".{name}")), "")

    def _objects(self, kind: str, depth: int = 2) -> list[tuple[Setup, str]]:
        """Return the ways to make an instance of a class, each with the variable that holds it."""
        variable, path = f"the_{kind.lower()}", self._path_to(kind)
        bases = [base.__name__ for base in getattr(self._things.get(path), "__mro__", ())]
        makers = [one for base in bases for one in self._facts.graph.named([base]) if one.owner]
        ways: list[tuple[Setup, str]] = [((), "")]
        if makers:
            ways = self._arguments(Routine(makers[0].node, kind), depth - 1)
        elif fields := list(getattr(self._things.get(path), "__annotations__", ())):  # a dataclass
            options = product(
                ["board", *MARKS, *BITBOARDS * self._facts.uses_bits], repeat=len(fields[:3])
            )
            ways += [((), ", ".join(one)) for one in options if _are_distinct(one)]
        made = [(*setup, (variable, f"{path}({arguments})")) for setup, arguments in ways]
        bare = ((variable, f"object.__new__({path})"),)  # its `__init__` may start a game
        return [(setup, variable) for setup in [*filter(self._runs, made)] or [bare]]

    def _arguments(self, routine: Routine, depth: int) -> list[tuple[Setup, str]]:
        signature, decorators = routine.node.args, map(identifier, routine.node.decorator_list)
        names = [one.arg for one in signature.args]
        optional = names[len(names) - len(signature.defaults) :]
        names = names[bool(routine.owner) and "staticmethod" not in decorators :]
        passed = self._facts.arguments(routine, names)
        names = [name for name in names if name in passed or name not in optional]
        choices = [
            self._for_parameter(routine, name, passed.get(name, []), depth) for name in names
        ]
        found = []
        for chosen in product(*choices):
            values = [value for _, value in chosen]
            if _are_distinct(values):
                code = (
                    f"{n}={v}" if n in optional else v for n, v in zip(names, values, strict=True)
                )
                found.append(
                    (tuple(step for setup, _ in chosen for step in setup), ", ".join(code))
                )
        return found

    def _for_parameter(
        self, routine: Routine, name: str, passed: list[ast.expr], depth: int
    ) -> list[tuple[Setup, str]]:
        facts, nodes = self._facts, list(ast.walk(routine.node))
        constants = [facts.constants(value) for value in passed]
        if constants and None not in constants:
            values = list({code: 0 for codes in constants for code in codes or ()})
            if not any(form_of(facts.value(ast.parse(code, mode="eval").body)) for code in values):
                return [((), code) for code in values]
        if any(isinstance(n, ast.Subscript) and identifier(n.value) == name for n in nodes):
            return [((), "board")]
        sources = [facts.first_value(identifier(value)) or value for value in passed]
        if any(called_by(source) & {"len", "count", "sum"} for source in sources):
            return [((), "empty_cells")]
        if name.lower() in ALPHA + BETA:
            return [((), f'float("{"-" * (name.lower() in ALPHA)}inf")')]
        values = ["board", *MARKS, *BITBOARDS * facts.uses_bits]
        if not passed or any(
            isinstance(one, ast.Compare | ast.UnaryOp | ast.Constant) for one in sources
        ):
            values += ["True", "False", "empty_cells"]
        values += [WINDOW] * (routine.node.name == "__init__")
        kinds = {one.owner: 0 for one in self.reached if one.owner not in ("", routine.owner)}
        kinds |= {identifier(one.func): 0 for one in sources if isinstance(one, ast.Call)}
        classes = [kind for kind in kinds if inspect.isclass(self._things.get(self._path_to(kind)))]
        objects = [way for kind in classes if depth for way in self._objects(kind, depth)]
        return [*objects, *(((), value) for value in values)]

    def _runs(self, setup: Setup) -> bool:
        return self._scope(setup) is not None

    def _scope(self, setup: Setup) -> dict[str, Any] | None:
        trial = Convention("", PLAIN, Marks("'X'", "'O'", True), setup, "None")
        return scope_after(self._program, trial)

    def _state(self, setup: Setup) -> Iterator[tuple[str, Any]]:
        """Yield the globals and the attributes that the entry may read, with their values."""
        scope = self._scope(setup) or {}
        found = [(name, scope[name]) for name, _ in setup if name in scope]
        found += [
            item for item in self._things.items() if item[0].rpartition(".")[2] in self._globals
        ]
        for path, value in found:
            if "." in path:
                yield path, value
            if path.count(".") < 2 and self._is_instance(value):
                attributes = getattr(value, "__dict__", {}).items()
                found += [
                    (f"{path}.{name}", part) for name, part in attributes if name in self._read
                ]

    def _is_instance(self, value: Any) -> bool:
        return any(one.owner == type(value).__name__ for one in self._facts.graph.routines)

    def _options(self, path: str, value: Any) -> list[str]:
        """Return the code for what a variable might need to hold. "" leaves it as it is."""
        facts, name, code = self._facts, path.rpartition(".")[2], code_for(value)
        if form_of(value) or (facts.uses_bits and isinstance(value, list) and value == [0, 0]):
            return ["board", "", WINDOW] if "None" in repr(value) else ["board", ""]
        if not (code and facts.is_reassigned(name)):
            return []
        if isinstance(value, int) and (step := facts.step_of(name)):
            return [f"{code} {step} (9 - empty_cells)"]
        if value == 0 and value is not False and facts.uses_bits:
            return [code, *BITBOARDS]
        if isinstance(value, bool):
            return [code, str(not value)]
        is_open = facts.constants(ast.Name(name)) is None
        return [code, *MARKS, *["board"] * (is_open and not value)]


def _are_distinct(values: Sequence[str]) -> bool:
    return all(values.count(value) < 2 for value in ONCE)
