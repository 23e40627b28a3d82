"""`noughts list`."""

import json
from dataclasses import asdict
from typing import Any

from noughts.cli.common import Json, stdout_to_stderr
from noughts.core.wording import printable
from noughts.loading.bots import bot_options
from noughts.plugins.registry import EXERCISE, Kind, Registration, registry, variants_of
from noughts.plugins.specs import assignment, options_of, parameters


def list_plugins(as_json: Json = False) -> None:
    """List the variants, bots and checks, and any plugin that has a problem."""
    with stdout_to_stderr():
        catalogue = registry.catalogue(checks=True)
    groups = {
        f"{kind}s": [_facts(kind, entry) for entry in catalogue.entries[kind].values()]
        for kind in ("variant", "bot", "check")
    }
    if as_json:
        problems = [asdict(problem) for problem in catalogue.problems]
        print(json.dumps(groups | {"problems": problems}, default=repr))
        return

    from rich.console import Console
    from rich.table import Column, Table

    console = Console(markup=False, highlight=False, emoji=False)
    for title, rows in groups.items():
        table = Table(Column(title.title(), style="bold", no_wrap=True), "", box=None)
        for row in (row for row in rows if not row["name"].startswith(EXERCISE)):
            table.add_row(printable(row["name"]), _entry(row))
        console.print(table, "")
    console.print("Give options as alpha-beta:depth=4,order. Every bot takes slip and seconds too.")
    if catalogue.problems:
        console.print("\nProblems", style="bold red")
    for problem in catalogue.problems:
        console.print(printable(f"{problem.plugin}: {problem.cause}"), soft_wrap=True)


def _entry(row: dict[str, Any]) -> Any:
    from rich.text import Text

    lines = [Text(printable(row["about"]))] if row["about"] else []
    if options := [assignment(name, value) for name, value in row["options"].items()]:
        lines.append(Text(printable(f"Options: {', '.join(options)}"), "dim"))
    if row.get("variants"):
        lines.append(Text(printable(f"Plays only {', '.join(row['variants'])}"), "dim"))
    if row["plugin"] != "noughts":
        lines.append(Text(printable(f"From {row['plugin']}"), "dim"))
    return Text("\n").join(lines)


def _facts(kind: Kind, entry: Registration) -> dict[str, Any]:
    options = bot_options(entry.source) if kind == "bot" else options_of(parameters(entry.source))
    defaults = {name: option.default for name, option in options.items()}
    facts = {"name": entry.name, "about": entry.about, "options": defaults, "plugin": entry.plugin}
    return facts | ({"variants": specs} if (specs := variants_of(entry.source)) else {})
