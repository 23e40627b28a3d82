"""A rubric's `[part.NAME]`: a function of the student's, and what is expected of it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.turn import check_clock
from noughts.core.wording import suggestion
from noughts.grading import totals
from noughts.grading.settings import WrongSetting, about, filled, relative_to
from noughts.judge import defaults, evaluation
from noughts.judge.expectation import TEST, Expectation, exercise_among
from noughts.judge.match import Match
from noughts.loading import files, outline
from noughts.loading.programs import Program
from noughts.loading.variants import require_unfinished, set_up
from noughts.plugins.built_in import CLASSIC, RULE_BASED
from noughts.runners.bundle import bundle_for

_COMMON = {"function": "", "expect": "", "test": "", "points": 0, "partial": False}
_OF_A_MATCH = {"opponent": RULE_BASED, "games": defaults.GAMES, "score": defaults.SCORE}
_ALL_OR_NOTHING = ("legal", "exercise", TEST)


@dataclass(frozen=True)
class Part:
    name: str
    settings: dict[str, Any]  # as the rubric gives them, with their defaults
    expectation: Expectation
    specs: dict[str, str]  # of its variant, opponent and test, as they are found from here

    @property
    def function(self) -> str:
        return str(self.settings["function"])

    @property
    def column(self) -> str:
        return column_for(self.name)

    def command(self, file: str) -> list[str]:
        """By which a student gets the same verdict. There is none for a teacher's own test."""
        expect, settings = self.expectation.expect, self.settings
        words = ["noughts", "check", f"{file}::{self.function}", "--expect", expect]
        usual = {"variant": CLASSIC, "seconds": 0, "seed": 0} | _OF_A_MATCH
        for name in usual:
            if settings.get(name, usual[name]) != usual[name]:
                words += [f"--{name}", f"{settings[name]}"]
        return [] if expect == TEST else words


def column_for(name: str) -> str:
    """Return the heading for a part, or a teacher's column, that keeps it apart from our own."""
    return f"{name} (own)" if name in totals.COLUMNS else name


def read(name: str, given: object, general: dict[str, Any], folder: Path) -> Part:
    keys = "part", name
    settings = filled(given, _COMMON | _OF_A_MATCH | general, keys)
    assert isinstance(given, dict)

    def wrong(message: str, *setting: str) -> WrongSetting:
        return WrongSetting(f"[part.{name}] {message}", [*keys, *setting])

    if ("expect" in given) == ("test" in given):
        raise wrong('needs either a line such as expect = "minimax", or a test, and not both.')
    if "points" not in given:
        raise wrong("needs a line such as points = 10.")
    settings["function"] = settings["function"].strip() or name.replace("-", "_")
    if not settings["function"].isidentifier():
        raise wrong('needs the name of a function, as in function = "part_a".', "function")
    with about(*keys, "expect"):
        expect = TEST if "test" in given else defaults.expectation_named(given["expect"])
    if settings["partial"] and expect in _ALL_OR_NOTHING:
        raise wrong(f"cannot give partial credit: {expect} is passed or failed whole.", "partial")
    for setting in _OF_A_MATCH if expect != "match" else ():
        if setting in given:
            raise wrong(f'has {setting}, which goes with expect = "match".', setting)
        del settings[setting]
    roles = (role for role in ("variant", "opponent", "test") if settings.get(role))
    specs = {role: relative_to(folder, settings[role]) for role in roles}
    with about(*keys, "seconds"):
        check_clock(given.get("seconds"))
    return Part(name, settings, _expectation(expect, settings, specs, keys), specs)


def _expectation(
    expect: str, settings: dict[str, Any], specs: dict[str, str], keys: tuple[str, str]
) -> Expectation:
    with about(*keys, "variant"):
        require_unfinished((setup := set_up(specs.get("variant", ""))).opening)
    plain = Expectation(expect, setup, settings["seconds"] or None, settings["seed"])
    if expect == "match":
        with about(*keys, "opponent"):
            opponent = bundle_for(specs.get("opponent", ""))
        with about(*keys, "score" if settings["score"] > 1 else "games"):
            return replace(plain, match=Match(opponent, settings["games"], settings["score"]))
    if expect == "evaluation":
        with about(*keys, "variant"):
            evaluation.score_needed(setup.opening, plain.seed)
    if expect == "exercise":
        with about(*keys, "function"):
            return replace(plain, exercise=exercise_among(settings["function"], keys[1]))
    if expect == TEST:
        with about(*keys, "test"):
            return replace(plain, test=_test(specs.get("test", "")))
    return plain


def _test(spec: str) -> tuple[Path, str]:
    path, name, _ = files.locate(spec) or (None, None, None)
    if not (path and name):
        raise NoughtsError('A test is a file and a function in it, as "checks.py::my_test".')
    program = Program(path.name, path.read_bytes())
    if not program.is_valid:
        raise NoughtsError(f"{path.name} is not valid Python.")
    if name not in (defined := outline.definitions(program.statements)):
        raise NoughtsError(f"{path.name} has no function {name!r}. {suggestion(name, defined)}")
    return path.resolve(), name
