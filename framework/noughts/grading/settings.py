"""The tables of a rubric's file: their settings, and the line of one that is wrong."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.wording import suggestion
from noughts.loading import files

LARGEST = 10**18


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
    given: object, defaults: dict[str, Any], keys: Sequence[str], also: Sequence[str] = ()
) -> dict[str, Any]:
    """The table at these `keys`, with its defaults, which also give each setting's type."""
    where = f"[{'.'.join(keys)}] " if keys else ""
    if not isinstance(given, dict):
        raise WrongSetting(f"{where}is a section, with a line such as points = 10 under it.", keys)
    for name, value in given.items():
        if name not in defaults:
            hint = suggestion(name.lower(), [*defaults, *also])
            raise WrongSetting(f"{where}{name!r} is not a setting. {hint}", [*keys, name])
        if isinstance(defaults[name], str):
            fits, wanted = isinstance(value, str), "text in quotes"
        elif isinstance(defaults[name], bool):
            fits, wanted = isinstance(value, bool), "true or false"
        else:
            whole = name in ("games", "seed")
            kinds = (int,) if whole else (int, float)
            fits = type(value) in kinds and 0 <= value < LARGEST
            wanted = "a whole number from 0 up" if whole else "a number from 0 up"
        if not fits:
            raise WrongSetting(f"{where}{name} must be {wanted}, not {value!r}.", [*keys, name])
    return defaults | given


def relative_to(folder: Path, spec: str) -> str:
    """A file is looked for beside the rubric, and then in the working folder."""
    with suppress(NoughtsError):
        if not spec.startswith("~") and files.locate(beside := str(folder / spec.strip())):
            return beside
    return spec
