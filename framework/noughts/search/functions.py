"""Facts about a bot's function: who wrote it, its α and β, and whether it recurses."""

import dis
import inspect
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from numbers import Real
from types import CodeType, FrameType, FunctionType
from typing import Any

from noughts.plugins.built_in import is_ours
from noughts.search.windows import Window

ALPHA, BETA = ("alpha", "α", "alfa"), ("beta", "β")
# These names may stand for other things, such as the two players, so their values are tested.
MAYBE_ALPHA, MAYBE_BETA = ("a", "lower", "low", "lo"), ("b", "upper", "high", "hi")
_NUMBERS = float, int, Real  # the first two are much quicker to test for
_LIBRARIES = {"cloudpickle", "numpy", *sys.stdlib_module_names}


@dataclass(eq=False)
class Function:
    name: str
    file: str
    line: int
    parameters: list[str]
    is_recursive: bool  # by itself or through others
    window: tuple[str, str] | None = None  # the parameters that are known to be α and β
    _numbers: set[float] = field(default_factory=set)  # that the candidates have been given

    @cached_property
    def candidates(self) -> tuple[str, str] | None:
        """The parameters whose names could mean α and β."""
        alpha = named(self.parameters, ALPHA + MAYBE_ALPHA)
        beta = named(self.parameters, BETA + MAYBE_BETA)
        return (alpha, beta) if alpha and beta else None

    def window_of(self, alpha: object, beta: object) -> Window | None:
        """Return the arguments for the `candidates` as a window, if they are known to be one.

        The names `alpha` and `beta` declare a window. Other parameters must have been given
        numbers on both sides of 0, and not just the 1 and -1 that may stand for the players.
        """
        if not (isinstance(alpha, _NUMBERS) and isinstance(beta, _NUMBERS)):
            return None
        if self.window is None:
            self._numbers |= {float(alpha), float(beta)}
            spans_zero = min(self._numbers) < 0 < max(self._numbers) and self._numbers != {-1, 1}
            if spans_zero or named(self.parameters, ALPHA):
                self.window = self.candidates
        return self.window and Window(float(alpha), float(beta))


def named(parameters: list[str], names: tuple[str, ...]) -> str:
    """Return the parameter that has the earliest of these names, or ""."""
    return next((found for name in names for found in parameters if found.lower() == name), "")


def is_theirs(names: dict[str, Any]) -> bool:
    """Return whether these globals belong to a user's code."""
    module = names.get("__package__") or names.get("__name__") or ""  # the worker is `__main__`
    return not is_ours(module) and module.partition(".")[0] not in _LIBRARIES


def function_in(frame: FrameType) -> Function:
    code = frame.f_code
    arguments = inspect.getargs(code)
    parameters = [*arguments.args, *filter(None, [arguments.varargs])]
    return Function(code.co_name, code.co_filename, code.co_firstlineno, parameters, _recurs(frame))


def _recurs(frame: FrameType) -> bool:
    """Return whether the code can call itself. Near the end of a game it may never do so."""
    owner = type(frame.f_locals.get("self"))
    free = {name: frame.f_locals.get(name) for name in frame.f_code.co_freevars}
    reached = list(_callees(frame.f_code, frame.f_globals | free, owner))
    for function in reached:
        scope = function.__globals__ | _free_variables(function)
        reached += set(_callees(function.__code__, scope, owner)) - set(reached)
    return any(function.__code__ is frame.f_code for function in reached)


def _callees(code: CodeType, scope: Mapping[str, Any], owner: type) -> Iterator[FunctionType]:
    for before, step in pairwise(dis.get_instructions(code)):
        found = None
        if isinstance(step.argval, CodeType):
            yield from _callees(step.argval, {**scope, **dict.fromkeys(code.co_cellvars)}, owner)
        elif step.opname == "LOAD_GLOBAL" or step.argval in code.co_freevars:
            found = scope.get(step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and before.argrepr.endswith("self"):
            found = inspect.getattr_static(owner, step.argval, None)
        while inner := inspect.getattr_static(found, "__wrapped__", None):
            found = inner if isinstance(inner, FunctionType) and inner is not found else None
        if isinstance(found, FunctionType) and is_theirs(found.__globals__):
            yield found


def _free_variables(function: FunctionType) -> dict[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells if "empty" not in repr(cell)}
