"""A part of a rubric: a function of the student's, and the check that it must pass."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from noughts.core.turn import check_clock
from noughts.grading import totals
from noughts.grading.settings import WrongSetting, about, filled, relative_to
from noughts.judge import catalogue
from noughts.judge.check import Check
from noughts.judge.manual import Manual
from noughts.judge.session import Terms
from noughts.loading.variants import require_unfinished, set_up
from noughts.plugins.built_in import CLASSIC
from noughts.plugins.registry import Registration
from noughts.plugins.specs import fold, written

GENERAL: dict[str, Any] = {"variant": CLASSIC, "seconds": 0.0, "seed": 0}
_COMMON = {"function": "", "expect": "", "test": "", "points": 0, "partial": False, "hidden": False}
_FLAGS = (
    *GENERAL,
    "opponent",
    "games",
    "score",
    "clock",
)  # the settings that `noughts check` has by name
TEST = "test"


@dataclass(frozen=True)
class Part:
    name: str
    title: str
    function: str  # empty for a part that judges the submission's one bot
    settings: dict[str, Any]  # as the rubric gives them, with their defaults
    entry: Registration  # of its check
    check: Check
    terms: Terms
    specs: dict[str, str]  # of its variant and its check's files, as they are found from here
    test: Check | None = None  # the teacher's own, if the part has one beside its check

    @property
    def is_manual(self) -> bool:
        return isinstance(self.check, Manual)

    @property
    def is_hidden(self) -> bool:
        return bool(self.settings.get("hidden"))

    @property
    def column(self) -> str:
        return column_for(self.name)

    @property
    def defaults(self) -> dict[str, Any]:
        """The defaults of its check's own settings."""
        return {name: one.default for name, one in catalogue.settings_of(self.entry.source).items()}

    def command(self, spec: str) -> list[str]:
        """Return the command that gives a student the same verdict. A teacher's test has none."""
        if self.entry.name == TEST:
            return []
        words = ["noughts", "check", spec, "--expect", self.entry.name.partition(":")[0]]
        for name, default in (GENERAL | self.defaults).items():
            if (value := self.settings.get(name, default)) != default:
                is_flag = name in _FLAGS
                words += (
                    [f"--{name}", written(value)]
                    if is_flag
                    else ["--set", f"{name}={written(value)}"]
                )
        return words


def with_earlier_defaults(part: Part) -> Part:
    """Return the part as release 7cf850e judged it, so that late work is marked like the rest."""
    earlier = {"extra_turns": part.entry.name != "mcts", "root_window": True, "exact_depth": True}
    earlier |= {"own_work": False} if part.entry.name == TEST else {}
    settings = part.settings | {name: earlier[name] for name in part.defaults if name in earlier}
    own = {name: (settings | part.specs)[name] for name in part.defaults if name in settings}
    return replace(part, settings=settings, check=catalogue.make(part.entry, own))


def column_for(name: str) -> str:
    """Return the heading for a part, or a teacher's column, that keeps it apart from our own."""
    return f"{name} (own)" if name in totals.COLUMNS else name


def read(name: str, given: dict[str, Any], general: dict[str, Any], folder: Path) -> Part:
    """Read the table `[part.NAME]`."""
    keys = "part", name

    def wrong(message: str, *setting: str) -> WrongSetting:
        return WrongSetting(f"[part.{name}] {message}", [*keys, *setting])

    if not ("expect" in given or "test" in given):
        raise wrong('needs a line such as expect = "minimax", or a test.')
    common = filled({key: given[key] for key in _COMMON if key in given}, _COMMON, keys)
    function = common["function"].strip() or name.replace("-", "_")
    if (is_manual := fold(common["expect"]) == "manual") and "test" in given:
        raise wrong("is marked by you, so it cannot have a test.", "test")
    if not (function.isidentifier() or is_manual):
        raise wrong('needs the name of a function, as in function = "part_a".', "function")
    with about(*keys, "function" if common["expect"] == "exercise" else "expect"):
        entry = catalogue.find(common["expect"] or TEST, function, name)
    own = catalogue.settings_of(entry.source)
    defaults = _COMMON | general | {key: option.default for key, option in own.items()}
    for key in given.keys() - defaults.keys():
        if key in ("handout", "late_penalty"):
            raise wrong(f"cannot have {key}. Move that line above the first part.", key)
        if hint := catalogue.used_by(key):
            raise wrong(f"cannot have {key}. {hint}", key)
    settings = filled(given, defaults, keys, options=own) | {"function": function}
    if "points" not in given:
        raise wrong("needs a line such as points = 10.")
    with about(*keys, "seconds"):
        check_clock(given.get("seconds"))
    part = build(name, name, function, entry, settings, keys, folder)
    if "test" not in given or entry.name == TEST:
        return part
    test = build(
        name, name, function, catalogue.find(TEST), settings | {"partial": False}, keys, folder
    )
    return replace(part, specs=part.specs | test.specs, test=test.check)


def build(
    name: str,
    title: str,
    function: str,
    entry: Registration,
    settings: dict[str, Any],
    keys: tuple[str, ...],
    folder: Path,
) -> Part:
    """Make a part's check. `keys` lead to its table in the rubric, for the line of an error."""
    own = catalogue.settings_of(entry.source)
    paths = ["variant", *(key for key in own if own[key].is_path and settings.get(key))]
    specs = {key: relative_to(folder, settings[key]) for key in paths}
    with about(*keys, "variant"):
        require_unfinished((setup := set_up(specs["variant"])).opening)
    terms = Terms(setup, settings["seconds"] or None, settings["seed"], is_graded=True)
    with about(*keys, *paths[1:2]):
        check = catalogue.make(
            entry, {key: (settings | specs)[key] for key in own if key in settings}
        )
        check.require_suitable(terms)
    if settings.get("partial") and not check.gives_partial_credit:
        message = f"[{'.'.join(keys)}] cannot give partial credit: it is passed or failed whole."
        raise WrongSetting(message, [*keys, "partial"])
    return Part(name, title, function, settings, entry, check, terms, specs)
