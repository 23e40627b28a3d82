"""The public names, parameters and flags of whichever noughts is installed, as plain data."""

import inspect
import json
import subprocess
import sys
from importlib.metadata import entry_points

import typer.main

import noughts
import noughts.kernels


def parameters(source):
    try:
        found = inspect.signature(source).parameters.values()
    except (TypeError, ValueError):  # a constant, or an exception
        return []
    return [[p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in found]


def public_names():
    return {
        f"{module.__name__}.{name}": parameters(getattr(module, name))
        for module in (noughts, noughts.kernels)
        for name in module.__all__
    }


def methods():
    return {
        f"{kind.__name__}.{name}": parameters(member)
        for kind in (noughts.State, noughts.Turn, noughts.Game)
        for name, member in inspect.getmembers(kind)
        if not name.startswith("_")
    }


def commands():
    """For each command, its arguments in order and the default of each flag."""
    (script,) = entry_points(group="console_scripts", name="noughts")
    program = typer.main.get_command(sys.modules[script.load().__module__].app)
    return {
        name: {
            "arguments": [[p.nargs, p.required] for p in command.params if p.opts[0][0] != "-"],
            "flags": {
                flag: repr(p.default) for p in command.params for flag in p.opts if flag[0] == "-"
            },
        }
        for name, command in ({"": program} | program.commands).items()
    }


def built_ins():
    listing = subprocess.check_output([sys.executable, "-m", "noughts", "list", "--json"])
    return {
        f"{kind} {entry['name']}": entry["options"]
        for kind in ("variants", "bots")
        for entry in json.loads(listing)[kind]
    }


def surface():
    return {"calls": public_names() | methods(), "commands": commands(), "options": built_ins()}
