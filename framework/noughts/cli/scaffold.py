"""`noughts new`."""

import json
import keyword
import re
import sys
from enum import StrEnum
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Annotated, Any, Literal

import typer

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.wording import printable
from noughts.loading.variants import set_up
from noughts.plugins.built_in import CLASSIC
from noughts.plugins.registry import registry
from noughts.plugins.specs import fold
from noughts.system.capabilities import NEWEST_PYTHON


class Kind(StrEnum):
    bot = "bot"
    variant = "variant"
    homework = "homework"
    autograder = "autograder"


def new(
    kind: Kind,
    name: Annotated[str, typer.Argument(help="Letters, digits, - and _.")],
    package: Annotated[bool, typer.Option("--package", help="An installable plugin.")] = False,
    variant: Annotated[str, typer.Option(help="For a bot: the one game that it plays.")] = "",
) -> None:
    """Start a bot, a variant or some homework that already works. None is overwritten.

    `new autograder NAME` packs that homework for Gradescope again, once you have edited its rubric.
    """
    if variant and kind != Kind.bot:
        raise NoughtsError("--variant is for a bot.")
    if kind in (Kind.homework, Kind.autograder):
        if package:
            raise NoughtsError("--package is for a bot or a variant.")
        _homework(name.strip(), is_new=kind == Kind.homework)
    else:
        _plugin("bot" if kind == Kind.bot else "variant", name, package, variant)


def _plugin(kind: Literal["bot", "variant"], name: str, package: bool, variant: str) -> None:
    name = name.strip().removesuffix(".py")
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
        f"  noughts play {words['variant']} {use}\n  noughts check {use}{words['flag']}"
        if kind == "bot"
        else f"  noughts play {use}\n  noughts check-variant {use}"
    )


def _homework(name: str, is_new: bool) -> None:
    from noughts.grading import autograder

    folder = paths.typed(name)
    if is_new:
        if not re.fullmatch(r"\w[\w-]*", name):
            raise NoughtsError(f"{name!r} cannot be a name. Use letters, digits, - and _, as hw2.")
        words = {"name": name}
        texts = {f"{name}.ipynb": _notebook(_filled("starter.md", words))}
        texts["rubric.toml"] = _filled("rubric.toml", words)
        _write(folder, {f"{name}/{file}": text for file, text in texts.items()})
        print(f"Wrote {name}/{name}.ipynb, to hand out, and {name}/rubric.toml.")
    scripts = {
        name: _filled(name, {"python": NEWEST_PYTHON}) for name in ("setup.sh", "run_autograder")
    }
    paths.write_atomically(folder / "autograder.zip", autograder.packed(folder, scripts))
    print(printable(f"Wrote {folder / 'autograder.zip'}, for Gradescope. Or grade it yourself:"))
    print(
        printable(f"  noughts grade submissions.zip --rubric {folder / 'rubric.toml'} --out grades")
    )


def _notebook(markdown: str) -> str:
    """Return a notebook's JSON, with a code cell for each block of Python in the Markdown."""
    from nbformat import v4

    pieces = enumerate(re.split(r"^```(?:python)?\n", markdown, flags=re.M))
    kinds: list[Any] = [v4.new_markdown_cell, v4.new_code_cell]
    cells = [kinds[number % 2](text.strip()) for number, text in pieces if text.strip()]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return str(v4.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})))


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
