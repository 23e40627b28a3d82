"""Write the manual's pages on the Python API and the commands: `python scripts/make_reference.py`."""

import inspect
import re
from pathlib import Path

import typer.main

import noughts
from noughts.cli.app import app

REFERENCE = Path(__file__).resolve().parents[1] / "docs" / "reference"
NOTICE = "<!-- Written by scripts/make_reference.py. Edit the source, and run that script. -->"
PYTHON = """# Python API

All these names are in `noughts`. The names that this manual shows are public, and keep working in later releases.
Any other name may change.

- Wherever a call takes a **bot**, give a spec such as `"alpha-beta:depth=4"`, a function, a class or a file. To choose one bot in a file, write `"my_bot.py::name"`.
- Wherever a call takes a **variant** or a **state**, give a spec such as `"classic:size=4"`, a variant's function, a `.py` file or a `State`.
- Results display in a notebook, and print in a terminal. Their method `save(path)` [writes a picture](../how-to/make-slides.md#save-pictures).

The modules [`noughts.checks`](../how-to/add-a-check.md) and [`noughts.kernels`](../how-to/compile-rules.md) have their own pages.
"""
WITHOUT_DOCSTRINGS = {
    "WIN": 'A score beyond any other. Pictures show `WIN - n` as "win in n".',
    "Move": "The type of a move, which may be any value.",
    "hookimpl": "Marks a function as [a package's hook](../how-to/package-a-plugin.md).",
    "optional": "A module that reads [a state's optional members and traits](states.md).",
}
COMMANDS = """# Commands

Every command takes `--help`. `noughts --version` prints the version. Progress is written to standard error.

| Exit status | Meaning |
|---|---|
| 0 | Success |
| 1 | A check failed. |
| 2 | A check gave no verdict, the input was wrong, or the machine had a problem. |
| 130 | Ctrl-C stopped a match, a sweep, a tournament or a grading. |
"""


def signature(function):
    found = inspect.signature(function)
    plain = [one.replace(annotation=one.empty) for one in found.parameters.values()]
    return str(inspect.Signature(plain))


def as_markdown(docstring):
    text = re.sub(r"\n {8}", " ", docstring)
    text, _, result = text.partition("Returns:\n")
    text = re.sub(r"^ {4}(\w+): ", r"- `\1`: ", text.replace("Args:\n", ""), flags=re.MULTILINE)
    return text + (result and f"**Result:** {' '.join(result.split())}")


def python_page():
    sections = [NOTICE, PYTHON]
    for name in sorted(noughts.__all__, key=str.casefold):
        thing, text = getattr(noughts, name), WITHOUT_DOCSTRINGS.get(name)
        sections.append(f"## {name}")
        if not text and inspect.isfunction(thing):
            sections.append(f"`noughts.{name}{signature(thing)}`")
        sections.append(text or as_markdown(inspect.getdoc(thing)))
    return "\n\n".join(section.strip() for section in sections) + "\n"


def commands_page():
    sections = [NOTICE, COMMANDS.strip()]
    for name, command in typer.main.get_command(app).commands.items():
        context = typer.Context(command, info_name=f"noughts {name}", terminal_width=88)
        sections.append(f"## noughts {name}\n\n```text\n{command.get_help(context)}\n```")
    return "\n\n".join(sections) + "\n"


PAGES = {"python.md": python_page, "commands.md": commands_page}

if __name__ == "__main__":
    for page, make in PAGES.items():
        (REFERENCE / page).write_text(make(), encoding="utf-8")
