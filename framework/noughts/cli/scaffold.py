"""`noughts new`."""

import keyword
import re
import sys
from enum import StrEnum
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from noughts.core.errors import NoughtsError
from noughts.plugins.registry import registry
from noughts.plugins.specs import fold


class Kind(StrEnum):
    bot = "bot"
    variant = "variant"


def new(
    kind: Kind,
    name: Annotated[str, typer.Argument(help="Letters, digits, - and _.")],
    package: Annotated[bool, typer.Option("--package", help="An installable plugin.")] = False,
) -> None:
    """Start a bot or a variant that already works. Nothing is overwritten."""
    name = name.strip().removesuffix(".py")
    function = fold(name).replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9_]*(?<!_)", function) or keyword.iskeyword(function):
        raise NoughtsError(
            f"{name!r} cannot be a name. Use letters, digits, - and _, as my_{kind}."
        )
    taken = registry.catalogue().entries[kind.value]
    if fold(name) in taken or function in (*sys.stdlib_module_names, "noughts", "max", "min"):
        raise NoughtsError(f"The name {name} is in use already. Try my_{function}.")

    words = {"name": name, "function": function, "spec": fold(name), "kind": kind.value}
    if package:
        module = f"noughts_{function}"
        source = _filled(f"{kind}.py", words | {"use": fold(name)}).replace(
            f"@noughts.{kind}\n", ""
        )
        wanted = {
            f"{name}/pyproject.toml": _filled("pyproject.toml", words),
            f"{name}/{module}/__init__.py": source + _filled("hook.py", words),
            f"{name}/test_{function}.py": _filled(f"test_{kind}.py", words),
        }
    else:
        wanted = {f"{name}.py": _filled(f"{kind}.py", words | {"use": f"{name}.py"})}
    _write(Path(name if package else f"{name}.py"), wanted)

    use = fold(name) if package else f"{name}.py"
    print(f"Wrote {', '.join(wanted)}. Next:")
    if package:
        print(f"  pip install -e ./{name}    (where noughts is installed)\n  pytest {name}")
    print(
        f"  noughts play classic {use}\n  noughts check {use}"
        if kind == "bot"
        else f"  noughts play {use}"
    )


def _filled(template: str, words: dict[str, str]) -> str:
    text = files("noughts.cli").joinpath("templates", f"{template}.txt").read_text(encoding="utf-8")
    return Template(text).substitute(words)


def _write(top: Path, wanted: dict[str, str]) -> None:
    if top.exists() or top.is_symlink():
        raise NoughtsError(f"{top} already exists, and is left as it is. Choose another name.")
    try:
        for name, text in wanted.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            with Path(name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise NoughtsError(f"Cannot write {top}: {error.strerror}.") from None
