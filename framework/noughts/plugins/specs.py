"""Specs: a name with options, such as `alpha-beta:depth=4,order`."""

import inspect
import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.wording import clipped, suggestion

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "off", "0"), False)
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def fold(name: str) -> str:
    """A name without what does not matter in it: case, accents, and `_` for `-`."""
    letters = unicodedata.normalize("NFKD", name.strip().casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)).replace("_", "-")


def split(spec: str) -> tuple[str, str]:
    """A spec's name and the text of its options."""
    name, _, options = spec.partition(":")
    return name.strip(), options


@dataclass(frozen=True)
class Option:
    """A parameter with a default, which a spec may set."""

    name: str
    default: Any
    kinds: tuple[type, ...]  # what it takes; empty where the author has not said

    def read(self, text: str | None) -> Any:
        """The value that the text stands for. A bare name switches a flag on."""
        if text is None and bool in (self.kinds or (bool,)):
            return True
        if not text:
            example = 4 if self.default is None else written(self.default)
            raise NoughtsError(f"The option {self.name} needs a value, as {self.name}={example}.")
        if self.default is None and text.casefold() == "none":
            return None
        for kind in self.kinds or (int, float, bool, str):
            try:
                value = _TRUTHS[text.casefold()] if kind is bool else kind(text)
            except (KeyError, ValueError):
                continue
            if kind is not float or not math.isnan(value):
                return value
        wanted = " or ".join(_KINDS[kind] for kind in self.kinds)
        raise NoughtsError(f"The option {self.name} takes {wanted}, not {clipped(text)!r}.")


def parameters(source: Callable[..., Any]) -> list[inspect.Parameter]:
    """The named parameters of a function or class."""
    try:
        found = inspect.signature(source).parameters.values()
    except ValueError:  # some callables written in C do not say
        return []
    return [p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def options_of(found: list[inspect.Parameter]) -> dict[str, Option]:
    return {p.name: Option(p.name, p.default, _kinds(p)) for p in found if p.default is not p.empty}


def read_options(text: str, known: Mapping[str, Option], owner: str) -> dict[str, Any]:
    """The values that the text after a spec's colon gives."""
    by_name = {fold(name): option for name, option in known.items()}
    values: dict[str, Any] = {}
    for item in filter(str.strip, text.split(",")):
        name, equals, value = (part.strip() for part in item.partition("="))
        option = by_name.get(fold(name))
        if option is None:
            hint = suggestion(fold(name), known) if known else "It takes none."
            raise NoughtsError(f"{owner} has no option {clipped(name)!r}. {hint}")
        if option.name in values:
            raise NoughtsError(f"The option {option.name} of {owner} is given twice.")
        values[option.name] = option.read(value if equals else None)
    return values


def written(value: Any) -> str:
    """An option's value as a spec has it."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool) or value is None else str(value)


def spec_of(name: str, values: Mapping[str, Any]) -> str:
    options = ",".join(f"{option}={written(value)}" for option, value in values.items())
    return f"{name}:{options}" if options else name


def _kinds(parameter: inspect.Parameter) -> tuple[type, ...]:
    # An annotation may be a type, a union or a string; its text serves for all three.
    words = re.findall(r"\w+", str(parameter.annotation))
    kinds = tuple(kind for kind in _KINDS if kind.__name__ in words)
    if kinds or type(parameter.default) not in _KINDS:
        return kinds
    # `weight=1` with no annotation does not rule out `weight=0.5`.
    return (int, float) if type(parameter.default) is int else (type(parameter.default),)
