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
from noughts.plugins.annotations import alternatives, evaluated, is_marked_as_a_path, literal_values

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "off", "0"), False)
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def fold(name: str) -> str:
    """Normalise a name, so that case, accents and `_` for `-` make no difference."""
    letters = unicodedata.normalize("NFKD", name.strip().casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)).replace("_", "-")


def split(spec: str) -> tuple[str, str]:
    """Return a spec's name and the text of its options."""
    name, _, options = spec.partition(":")
    return name.strip(), options


def items(text: str) -> list[str]:
    """Split text at its commas, except those inside brackets or double quotes."""
    found, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|.', text, re.DOTALL):
        depth = max(0, depth + (piece in ("(", "[")) - (piece in (")", "]")))
        if piece == "," and not depth:
            found.append("")
        else:
            found[-1] += piece
    return [item for item in found if item.strip()]


def rules_of(variant: str) -> str:
    """Return a variant's spec without the option that only says which mark opens."""
    name, text = split(variant)
    kept = [item for item in items(text) if fold(item) not in ("first=o", "first=x")]
    return f"{name}:{','.join(kept)}".removesuffix(":")


@dataclass(frozen=True)
class Option:
    """A parameter with a default, which a spec may set."""

    name: str
    default: Any
    kinds: tuple[type, ...]  # the types that it accepts; empty if they are unknown
    choices: tuple[Any, ...] = ()  # other values that it accepts, from a `Literal`
    is_path: bool = False  # whether any other text names a file

    def read(self, text: str | None) -> Any:
        """Return the value that the text stands for. No text switches a flag on."""
        kinds = self.kinds if self.kinds or self.choices else (int, float, bool, str)
        if text is None and (bool in kinds or any(choice is True for choice in self.choices)):
            return True
        if not text:
            example = written(next(v for v in (self.default, *self.choices, 4) if v is not None))
            raise NoughtsError(f"The option {self.name} needs a value, as {self.name}={example}.")
        if named := self._choices_named(text):
            return named[0]
        if self.default is None and text.casefold() == "none":
            return None
        for kind in kinds:
            try:
                value = _TRUTHS[text.casefold()] if kind is bool else kind(text)
            except (KeyError, ValueError):
                continue
            if kind is not float or not math.isnan(value):
                return value
        wanted = " or ".join([*map(written, self.choices), *(_KINDS[kind] for kind in kinds)])
        raise NoughtsError(f"The option {self.name} takes {wanted}, not {clipped(text)!r}.")

    def _choices_named(self, text: str) -> list[Any]:
        """Return the choices that the text names, preferring an exact match of case."""
        exact = [choice for choice in self.choices if written(choice) == text]
        alike = [choice for choice in self.choices if fold(written(choice)) == fold(text)]
        flags = [choice for choice in self.choices if isinstance(choice, bool)]
        return exact or alike or [flag for flag in flags if flag is _TRUTHS.get(fold(text))]


def parameters(source: Callable[..., Any]) -> list[inspect.Parameter]:
    """Return the named parameters of a function or class."""
    try:
        found = inspect.signature(source).parameters.values()
    except ValueError:  # some callables written in C do not say
        return []
    named = [p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return [
        p if p.default is p.empty else p.replace(annotation=evaluated(p.annotation, source))
        for p in named
    ]


def options_of(found: list[inspect.Parameter]) -> dict[str, Option]:
    return {p.name: _option(p) for p in found if p.default is not p.empty}


def read_options(text: str, known: Mapping[str, Option], owner: str) -> dict[str, Any]:
    """Return the values of the options in the text after a spec's colon."""
    by_name = {fold(name): option for name, option in known.items()}
    values: dict[str, Any] = {}
    for item in items(text):
        name, equals, value = (part.strip() for part in item.partition("="))
        option = by_name.get(fold(name))
        if option is None:
            hint = suggestion(fold(name), known) if known else "It takes none."
            raise NoughtsError(f"{owner} has no option {clipped(name)!r}. {hint}")
        if option.name in values:
            raise NoughtsError(f"The option {option.name} of {owner} is given twice.")
        values[option.name] = option.read(re.sub(r'^"(.*)"$', r"\1", value) if equals else None)
    return values


def written(value: Any) -> str:
    """Return an option's value as a user types it."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    return str(value)


def assignment(option: str, value: Any) -> str:
    """Return `option=value` for a spec. A value is quoted if its commas would split it."""
    text = written(value)
    return f'{option}="{text}"' if len(items(f"{text},next")) > 2 else f"{option}={text}"


def spec_of(name: str, values: Mapping[str, Any]) -> str:
    options = ",".join(assignment(option, value) for option, value in values.items())
    return f"{name}:{options}" if options else name


def _option(parameter: inspect.Parameter) -> Option:
    members = alternatives(parameter.annotation)
    choices = tuple(value for member in members for value in literal_values(member))
    kinds = _kinds_named([member for member in members if not literal_values(member)])
    if not (kinds or choices):
        kinds = _kinds_like(parameter.default)
    return Option(
        parameter.name, parameter.default, kinds, choices, is_marked_as_a_path(parameter.annotation)
    )


def _kinds_named(types: list[Any]) -> tuple[type, ...]:
    # An annotation that could not be resolved is still a string, so compare names.
    words = re.findall(r"\w+", str(types))
    return tuple(kind for kind in _KINDS if kind.__name__ in words)


def _kinds_like(default: Any) -> tuple[type, ...]:
    if type(default) not in _KINDS:
        return ()
    # `weight=1` with no annotation does not rule out `weight=0.5`.
    return (int, float) if type(default) is int else (type(default),)
