"""Handles IPython's additions to Python: magics, shell lines and help queries.

IPython's transformer turns each of these into a call on `get_ipython()`. A magic that only wraps
Python, such as `%time`, is replaced by that Python. `Shell` handles the other calls at run time.
"""

import ast
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from noughts.core.paths import is_file
from noughts.core.wording import clipped
from noughts.system.timeouts import output_within

WRAPPING = {"time", "capture", "prun"}
WRITING = {"writefile", "file"}
SHELLS = {"bash", "sh", "system", "sx"}
_ALIASES = {"mkdir", "cp", "mv"}  # magics that are shell commands of the same name
# Commands that create files in the working folder. The names are unknown until the command runs.
_MAKES_FILES = re.compile(r"(unzip|tar|gunzip|mkdir|cp|mv|python3? +\S+\.py)\b(?!.*(\s[/~]|\.\.))")
_PYTHONS = Path(sys.executable).parent
_OPTIONS = re.compile(r"(?:(?:-[lsTD] +\S+|--?[a-z][\w-]*) +)*")  # of %time and %prun
_FETCHES = re.compile(r"\b(pip\d?|conda|\w*mamba|apt|apt-get|uv|npm|brew|git|wget|curl|gdown)\b")


class Magic(NamedTuple):
    name: str = ""  # "system" for a shell line
    arguments: str = ""
    body: str = ""


def of_call(node: ast.AST) -> Magic:
    match node:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), arguments):
            texts = [str(one.value) for one in arguments if isinstance(one, ast.Constant)]
            if method in ("system", "getoutput"):
                return Magic("system", *texts[:1])
            if method == "run_line_magic" and texts[1:] and texts[0] in _ALIASES:
                return Magic("system", " ".join(texts))
            if method in ("run_line_magic", "run_cell_magic"):
                return Magic(*texts[:3])
    return Magic()


def of_statement(node: ast.stmt) -> Magic:
    return of_call(node.value) if isinstance(node, ast.Expr) else Magic()


def makes_files(node: ast.stmt) -> bool:
    name, arguments, body = of_statement(node)
    return name in SHELLS and bool(_MAKES_FILES.match((body or arguments).strip()))


def file_named(arguments: str) -> str:
    """Return the first argument that is not an option."""
    with suppress(ValueError):
        words = shlex.split(arguments.replace("\\", "/"), comments=True)
        return next((word for word in words if not word.startswith("-")), "").removeprefix("./")
    return ""


def appends(arguments: str) -> bool:
    return bool({"-a", "--append"} & set(arguments.split()))


def parse(source: str, file: str, offset: int) -> list[ast.stmt]:
    """Return a cell's statements, with line numbers that start after `offset`."""
    try:
        tree = ast.parse("\n" * offset + source, file)
    except SyntaxError:  # IPython is slow to import, and most cells do not need it
        from IPython.core.inputtransformer2 import TransformerManager

        # IPython drops leading blank lines, and Colab allows comments above a cell's magic.
        top = re.match(r"(?:\s*#.*\n)*\s*\n(?=%%)|(?:#.*\n)+(?=%%)|\s*\n|", source)
        assert top
        cell = re.sub(r"(?m)^(?=(pip3?|conda) install )", "%", source[top.end() :])
        python = TransformerManager().transform_cell(cell)
        tree = ast.parse("\n" * (offset + top[0].count("\n")) + python, file)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error), (file, offset + 1, 1, "")) from None
    if "get_ipython" in source or "%" in source:
        _Unwrapper(file).visit(tree)
    return [one for statement in tree.body for one in _one_import_each(statement)]


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """Split `import a, b` into two statements, so that a missing package skips only one."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
    return [node]


class _Unwrapper(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self._file = file

    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.stmt]:
        return self._inside(node.value) or self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match self._inside(node):  # as in `table = %time build()`
            case [ast.Expr(value)]:
                return value
        return self.generic_visit(node)

    def _inside(self, node: ast.expr) -> list[ast.stmt]:
        name, arguments, body = of_call(node)
        if name not in WRAPPING:
            return []
        if body:
            return parse(body, self._file, node.lineno)
        return parse(_OPTIONS.sub("", arguments, count=1), self._file, node.lineno - 1)


class Shell:
    """A stand-in for `get_ipython()`. It calls `on_skip` with the reason for each skipped call."""

    def __init__(self, names: dict[str, Any], on_skip: Callable[[str], object]) -> None:
        self.user_ns, self._on_skip, self._folder = names, on_skip, Path.cwd()
        self.command_limit = 0.0  # seconds; at 0, no command is run

    def run_line_magic(self, name: str, arguments: str) -> None:
        self.run_cell_magic(name, arguments, "")

    def run_cell_magic(self, name: str, arguments: str, body: str) -> None:
        if name in WRITING:
            self._write(Path(file_named(arguments)), body, "a" if appends(arguments) else "w")
        elif name in SHELLS:
            self.system(body or arguments)
        elif name in _ALIASES:
            self.system(f"{name} {arguments}")
        elif name in ("env", "set_env") and (
            found := re.fullmatch(r"(\w+)[= ](.*)", arguments.strip())
        ):
            os.environ[found[1]] = found[2]
        elif name == "run":
            self._begin_run(file_named(arguments), arguments)
        elif name == "cd" and self._is_inside(Path(file_named(arguments))):
            os.chdir(file_named(arguments))
            sys.path.insert(0, str(Path.cwd()))
        else:
            self._on_skip("is for Jupyter alone")

    def _is_inside(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self._folder)

    def _begin_run(self, file: str, arguments: str) -> None:
        """Set the arguments and import path for `%run`. The parser has inlined the file's code."""
        if not (is_file(file) or is_file(f"{file}.py")):
            self._on_skip("runs a file that is not there")
            return
        sys.argv = [file, *arguments.partition(file)[2].strip("'\"").split()]
        sys.path.insert(0, str(Path(file).resolve().parent))

    def _write(self, path: Path, text: str, mode: str) -> None:
        if not self._is_inside(path):
            self._on_skip("writes outside its own folder")
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
        sys.path_importer_cache.pop(str(path.parent.resolve()), None)

    def system(self, command: str) -> None:
        self.getoutput(command)

    def getoutput(self, command: str) -> list[str]:
        if _FETCHES.search(command):
            self._on_skip("installs or downloads something")
            return []
        if not self.command_limit:
            self._on_skip("is a shell command that the bot does not seem to need")
            return []
        with subprocess.Popen(
            re.sub(r"\{(\w+)\}|\$(\w+)", self._expanded, command),
            shell=True,
            env=os.environ | {"PATH": os.pathsep.join([str(_PYTHONS), os.environ.get("PATH", "")])},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        ) as process:
            output, errors = output_within(self.command_limit, process)
        if process.returncode:
            self._on_skip(f"failed: {clipped(errors.strip(), 100) or process.returncode}")
        return output.splitlines()

    def _expanded(self, variable: re.Match[str]) -> str:
        return str(self.user_ns.get(variable[1] or variable[2], variable[0]))
