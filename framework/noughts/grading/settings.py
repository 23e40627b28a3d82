"""The tables of a rubric's file: their settings, and the line of one that is wrong."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from noughts.core import paths
from noughts.core.errors import NoughtsError
from noughts.core.wording import suggestion
from noughts.loading import files
from noughts.plugins.specs import Option

LARGEST = 10**18
_KINDS = {str: "text in quotes", bool: "true or false", int: "a whole number", float: "a number"}


class WrongSetting(NoughtsError):
    def __init__(self, message: str, keys: Sequence[str]) -> None:
        super().__init__(message)
        self.keys = keys  # from the top of the file

    def line_in(self, text: str) -> int | None:
        """The first by which the file has said it."""
        lines = text.splitlines()
        for number in range(1, len(lines) + 1):
            with suppress(tomllib.TOMLDecodeError, LookupError, TypeError):
                found = tomllib.loads("\n".join(lines[:number]))
                for key in self.keys:
                    found = found[key]
                return number
        outer = self.keys[:-1]
        return WrongSetting("", outer).line_in(text) if outer else None


@contextmanager
def about(*keys: str) -> Iterator[None]:
    """What goes wrong in this block is the fault of that setting."""
    try:
        yield
    except WrongSetting:
        raise
    except ValueError as error:
        raise WrongSetting(str(error), keys) from None


def filled(
    given: object,
    defaults: dict[str, Any],
    keys: Sequence[str],
    also: Sequence[str] = (),
    options: Mapping[str, Option] | None = None,
) -> dict[str, Any]:
    """Return the table at these `keys` with its defaults, which also give each setting's type.

    A check's own settings have their types in `options`. `also` are other names to suggest.
    """
    where = f"[{'.'.join(keys)}] " if keys else ""
    if not isinstance(given, dict):
        raise WrongSetting(f"{where}is a section, with a line such as points = 10 under it.", keys)
    for name, value in given.items():
        if name not in defaults:
            hint = suggestion(name.lower(), [*defaults, *also])
            raise WrongSetting(f"{where}{name!r} is not a setting. {hint}", [*keys, name])
        option = (options or {}).get(name)
        if wanted := _misfit(value, option) if option else _common_misfit(name, value, defaults):
            raise WrongSetting(f"{where}{name} must be {wanted}, not {value!r}.", [*keys, name])
    return defaults | given


def _misfit(value: object, option: Option) -> str:
    """Return what a check's setting takes, if this value is not that."""
    kinds = {*option.kinds, *([int] if float in option.kinds else [])}
    if type(value) in kinds or value in option.choices or not (kinds or option.choices):
        return ""
    is_a_list = isinstance(value, list) and isinstance(option.default, list | tuple)
    wanted = [*map(repr, option.choices), *(_KINDS[kind] for kind in option.kinds)]
    return "" if is_a_list else " or ".join(wanted)


def _common_misfit(name: str, value: Any, defaults: dict[str, Any]) -> str:
    if isinstance(defaults[name], str | bool):
        return "" if type(value) is type(defaults[name]) else _KINDS[type(defaults[name])]
    kind = int if name == "seed" else float
    return (
        "" if type(value) in (int, kind) and 0 <= value < LARGEST else f"{_KINDS[kind]} from 0 up"
    )


def relative_to(folder: Path, spec: str) -> str:
    """Return a spec whose file is looked for beside the rubric, and then in the working folder."""
    beside = str(folder / spec.strip())
    return beside if not spec.startswith("~") and file_in(beside) else spec


def file_in(spec: str) -> Path | None:
    """Return the file that a setting names: a program, as `file.py::name`, or a check's data."""
    path = paths.typed(parts[0] if (parts := files.split(spec)) else spec)
    return path if path.suffix and paths.is_file(path) else None
