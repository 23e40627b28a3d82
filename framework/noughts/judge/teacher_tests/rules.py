"""What a teacher's test must look like, and what its results and errors mean."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from noughts.loading.programs import Program

Test = Callable[..., Any]
_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef


def flaw_of(test: object, files: list[Path]) -> str:
    """Return why a test could judge nobody, to follow its name. `files` hold its code."""
    if not __debug__:
        return "cannot run under python -O, which skips every assert."
    if inspect.isclass(test) or not callable(test):
        return "is not a function."
    if inspect.isgeneratorfunction(test) or inspect.isasyncgenfunction(test):
        return "contains yield, so calling it checks nothing. Use a loop with assert."
    if inspect.iscoroutinefunction(test):
        return "is an async def, so calling it checks nothing. Use def, with asyncio.run inside."
    try:
        inspect.signature(test, follow_wrapped=False).bind(None)
    except TypeError:
        return "must take one argument, which is the student's function."
    for file in files:
        for node in _nodes(file):
            match node:
                case ast.Assert(test=ast.Tuple(elts=[_, *_])):
                    where = f"{file.name}, line {node.lineno}"
                    return f"asserts a tuple, which is always true ({where}). Remove its brackets."
    return ""


def verdict_of(test: Test, result: object) -> bool | None:
    """Return whether a test's result is a pass, or None if the result does not say."""
    if result is None:
        return None if _can_return_a_pass(test) else True
    numpy = sys.modules.get("numpy")
    return (
        bool(result)
        if isinstance(result, numpy.bool_ if numpy else ()) or type(result) is bool
        else None
    )


def _can_return_a_pass(function: object, seen: tuple[object, ...] = ()) -> bool:
    """Return whether a function has a `return` of something other than None or False.

    None from such a test may be a forgotten `return False`, or the student's own None.
    """
    function = inspect.unwrap(function) if callable(function) else function
    if not inspect.isfunction(function):
        return bool(seen)
    if function in seen:
        return False
    with suppress(OSError, SyntaxError):
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
        for value in _returned(definition):
            match value:
                case None | ast.Constant(value=None | False):
                    continue
                case ast.Call(func=ast.Name(id=name)):
                    if not _can_return_a_pass(function.__globals__.get(name), (*seen, function)):
                        continue
            return True
    return False


def _returned(scope: ast.AST) -> Iterator[ast.expr | None]:
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.Return):
            yield node.value
        elif not isinstance(node, _SCOPES):
            yield from _returned(node)


def is_a_failure(error: BaseException) -> bool:
    """Return whether an error is a test's way to say that the answer is wrong."""
    pytest = sys.modules.get("pytest")
    return isinstance(error, AssertionError) or bool(
        pytest and type(error) is pytest.fail.Exception
    )


def probe_for(error: NameError | ImportError, frame: FrameType, line: int) -> str | None:
    """Return code that repeats this error of a test's without any student, if there is such code.

    Whether a variable has been set yet may depend on the student's answers. So may the text that
    is given to `eval`, and the name that is given to `import_module`.
    """
    code = frame.f_code
    if code.co_filename == "<string>":
        return None
    file = Path(code.co_filename)
    if isinstance(error, NameError):
        variables = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
        variables |= {n for one in _nodes(file) if isinstance(one, ast.Global) for n in one.names}
        return error.name if error.name in set(code.co_names) - variables else None
    for node in _nodes(file):
        if isinstance(node, ast.Import | ast.ImportFrom) and node.lineno == line:
            return ast.unparse(node)
    return f"import {error.name}" if error.name and error.name in code.co_consts else None


def _nodes(file: Path) -> Iterator[ast.AST]:
    for statement in Program(file.name, file.read_bytes()).statements if file.is_file() else ():
        yield from ast.walk(statement)
