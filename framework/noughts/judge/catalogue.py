"""Finding a check by its name, and making it with its settings."""

from collections.abc import Callable, Mapping
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.wording import quoted, suggestion
from noughts.judge.check import Check
from noughts.plugins.registry import EXERCISE, Registration, registry
from noughts.plugins.specs import Option, fold, options_of, parameters


def find(expect: object, *functions: str) -> Registration:
    """Return the check of this name. For `exercise`, it is that of the first of `functions`."""
    checks, name = registry.catalogue(checks=True).entries["check"], fold(str(expect))
    if name == "exercise" or name.startswith(EXERCISE):
        return exercise_among(*[name.removeprefix(EXERCISE)] if ":" in name else functions)
    if name not in checks:
        known = [*(one for one in checks if not one.startswith(EXERCISE)), "exercise"]
        raise NoughtsError(f"expect cannot be {quoted(expect)}. {suggestion(name, known)}")
    return checks[name]


def exercises() -> dict[str, Registration]:
    """Return the exercises, by the names of their functions."""
    checks = registry.catalogue(checks=True).entries["check"].values()
    return {one.name.removeprefix(EXERCISE): one for one in checks if one.name.startswith(EXERCISE)}


def exercise_among(*names: str) -> Registration:
    known = exercises()
    for name in names:
        if alike := [known[one] for one in known if fold(one) == fold(name)]:
            return alike[0]
    raise NoughtsError(f"No exercise is called {quoted(names[0])}. {suggestion(names[0], known)}")


def settings_of(source: Callable[..., Any]) -> dict[str, Option]:
    return options_of(parameters(source))


def used_by(setting: str) -> str:
    """Return a sentence that names a check with this setting, if there is such a check."""
    checks = registry.catalogue(checks=True).entries["check"].values()
    names = [one.name for one in checks if setting in settings_of(one.source)]
    return f'It goes with expect = "{names[0]}".' if names else ""


def make(entry: Registration, settings: Mapping[str, Any]) -> Check:
    known = settings_of(entry.source)
    for name in settings.keys() - known.keys():
        hint = used_by(name) or (suggestion(name, known) if known else "It has none.")
        raise NoughtsError(f"The check {entry.name} has no setting {name!r}. {hint}")
    if not isinstance(check := entry.source(**settings), Check):
        raise NoughtsError(f"{entry.name}, from {entry.plugin}, is not a noughts.checks.Check.")
    return check
