"""The scripts and styles in `static`, joined up for a page."""

import re
from importlib.resources import files

_IMPORT = re.compile(r'^import [^;]* from "\./(.+)";\n', re.MULTILINE)


def script(entry: str) -> str:
    """A module with those that it imports, as one: a widget's script cannot import files."""
    bodies: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in bodies:
            text = _read(name)
            for imported in _IMPORT.findall(text):
                add(imported)
            bodies[name] = _IMPORT.sub("", text)

    add(entry)
    return "\n".join(bodies.values())


def styles(*names: str) -> str:
    return "\n".join(map(_read, names))


def _read(name: str) -> str:
    return files("noughts.views").joinpath("static", name).read_text(encoding="utf-8")
