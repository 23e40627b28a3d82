"""`noughts new`."""

import json
import keyword
import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from noughts.cli.templating import filled, write_new
from noughts.core.errors import NoughtsError
from noughts.loading.variants import set_up
from noughts.plugins.built_in import CLASSIC
from noughts.plugins.registry import registry
from noughts.plugins.specs import fold


class Kind(StrEnum):
    bot = "bot"
    variant = "variant"
    homework = "homework"
    autograder = "autograder"


class Language(StrEnum):
    python = "python"
    c = "c"
    cpp = "cpp"
    java = "java"


def new(
    kind: Annotated[Kind, typer.Argument(help="What to create.")],
    name: Annotated[str, typer.Argument(help="A name of letters, digits, - and _.")],
    package: Annotated[
        bool, typer.Option("--package", help="Write an installable package.")
    ] = False,
    variant: Annotated[
        str, typer.Option(help="The game that the homework or the bot is for.")
    ] = "",
    language: Annotated[
        Language, typer.Option(case_sensitive=False, help="The language of a bot.")
    ] = Language.python,
) -> None:
    """Create a starter bot, variant or homework. Existing files are never overwritten.

    `new autograder NAME` packs that homework for Gradescope again, once you have edited its rubric.
    """
    if variant and kind not in (Kind.bot, Kind.homework):
        raise NoughtsError("--variant is for a bot or a homework.")
    if language != Language.python and (package or kind != Kind.bot):
        raise NoughtsError("--language is for a bot, and without --package.")
    if kind in (Kind.homework, Kind.autograder):
        if package:
            raise NoughtsError("--package is for a bot or a variant.")
        from noughts.cli import homework  # slow to import

        if kind == Kind.homework:
            homework.create(name.strip(), variant.strip())
        else:
            homework.pack(name.strip())
    else:
        suffix = ".py" if language == Language.python else f".{language}"
        _plugin("bot" if kind == Kind.bot else "variant", name, suffix, package, variant)


def _plugin(
    kind: Literal["bot", "variant"], name: str, suffix: str, package: bool, variant: str
) -> None:
    name = name.strip().removesuffix(suffix)
    use = fold(name) if package else name + suffix
    function = fold(name).replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9_]*(?<!_)", function) or keyword.iskeyword(function):
        raise NoughtsError(
            f"{name!r} cannot be a name. Use letters, digits, - and _, as my_{kind}."
        )
    taken = registry.catalogue().entries[kind]
    if fold(name) in taken or function in (*sys.stdlib_module_names, "noughts", "max", "min"):
        raise NoughtsError(f"The name {name} is in use already. Try my_{function}.")

    words = {"name": name, "function": function, "spec": fold(name), "kind": kind}
    declared = set_up(variant).spec if variant else ""
    words["variant"] = variant.strip() or CLASSIC
    words["declared"] = f"(variants=[{json.dumps(declared)}])" if declared else ""
    words["flag"] = f" --variant {variant.strip()}" if variant else ""
    if package:
        module = f"noughts_{function}"
        source = filled(f"{kind}.py", words | {"use": fold(name)}).replace(f"@noughts.{kind}\n", "")
        wanted = {
            f"{name}/pyproject.toml": filled("pyproject.toml", words),
            f"{name}/{module}/__init__.py": source + filled("hook.py", words),
            f"{name}/test_{function}.py": filled(f"test_{kind}.py", words),
        }
    else:
        wanted = {use: filled(kind + suffix, words | {"use": use})}
    write_new(Path(name if package else use), {n: wanted[n].encode() for n in wanted})

    print(f"Wrote {', '.join(wanted)}. Next:")
    if package:
        print(f"  pip install -e ./{name}    (where noughts is installed)\n  pytest {name}")
    print(
        f"  noughts play {words['variant']} {use}\n  noughts check {use}{words['flag']}"
        if kind == "bot"
        else f"  noughts play {use}\n  noughts check-variant {use}"
    )
