"""Writing new files from the templates beside this module."""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from string import Template

from noughts.core.errors import NoughtsError


def filled(template: str, words: dict[str, str]) -> str:
    path = files("noughts.cli").joinpath("templates", *f"{template}.txt".split("/"))
    return Template(path.read_text(encoding="utf-8")).substitute(words)


def write_new(top: Path, contents: Mapping[str, bytes]) -> None:
    """Write these files, unless `top`, which is their folder or the only file, already exists."""
    if top.exists() or top.is_symlink():
        raise NoughtsError(f"{top} already exists, and is left as it is. Choose another name.")
    try:
        for name, content in contents.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            with Path(name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise NoughtsError(f"Cannot write {top}: {error.strerror}.") from None
