"""Runs a `.py` file as a module, in the environment that it would have as a script."""

from functools import lru_cache
from pathlib import Path
from types import CodeType

from noughts.core.paths import is_file
from noughts.loading import programs
from noughts.loading.environment import SCRIPT, Environment
from noughts.loading.errors import blamed_on
from noughts.loading.programs import Program


def run(
    path: Path, content: bytes, module: str = SCRIPT, folder: Path | None = None
) -> tuple[Environment, list[str]]:
    """Run a file, and return its environment and the bots that its source suggests.

    The working folder is `folder`, or else the one in which the file finds its data.
    """
    with blamed_on(path):
        code, program = _compiled(path, content)
        is_in_package = program.imports_relatively or program.needs(path.parent.name)
        roots = [path.parent, path.parent.parent] if is_in_package else [path.parent]
        environment = Environment(path, module, folder or _working_folder(path, program), roots)
        if program.imports_relatively:
            environment.module.__package__ = path.parent.name
        with environment.active():
            exec(code, vars(environment.module))
    return environment, program.bots


@lru_cache(maxsize=8)
def _compiled(path: Path, content: bytes) -> tuple[CodeType, Program]:
    return compile(content, path, "exec", dont_inherit=True), Program(path.name, content)


def _working_folder(path: Path, program: Program) -> Path:
    """Return the script's folder if its data is there, and otherwise the current folder."""
    here, home = Path.cwd(), path.parent
    if here == home or any(is_file(here / n) and not is_file(home / n) for n in program.paths):
        return here
    used = programs.used_beside(path, program)
    return home if program.looks_upward or any(one.suffix != ".py" for one in used) else here
