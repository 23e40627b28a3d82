"""What a grade is made of, and the TOML file that says so."""

import tomllib
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.turn import check_clock
from noughts.core.wording import suggestion
from noughts.loading.bots import config_for
from noughts.loading.variants import Setup, set_up
from noughts.plugins.built_in import CLASSIC, RULE_BASED

PARTS: dict[str, dict[str, Any]] = {
    "legal": {"points": 30},
    "perfect": {"points": 40, "partial": False},
    "nodes": {"points": 15, "most": 0, "prunes": False},  # 0 stands for 30% of minimax's count
    "match": {"points": 15, "opponent": RULE_BASED, "games": 20, "score": 0.5},
}
_GENERAL: dict[str, Any] = {"variant": CLASSIC, "seconds": 0.0, "seed": 0}


@dataclass(frozen=True)
class Rubric:
    setup: Setup
    seconds: float | None
    seed: int
    parts: dict[str, dict[str, Any]]

    def as_dict(self) -> dict[str, Any]:
        return {"variant": self.setup.spec, "seconds": self.seconds, "seed": self.seed} | self.parts


def read(path: Path | None) -> Rubric:
    """The default rubric, or a file's. A file that names some parts is graded on those alone."""
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path else {}
        if path and not given:
            raise NoughtsError("it is empty. For the default rubric, leave --rubric out.")
        general = _filled(
            {k: v for k, v in given.items() if k not in PARTS}, _GENERAL, "", [*PARTS]
        )
        named = [name for name in PARTS if name in given] or PARTS
        parts = {
            name: _filled(given.get(name, {}), PARTS[name], f"[{name}] ", []) for name in named
        }
        if match := parts.get("match"):
            config_for(match["opponent"])
            if match["games"] < 1 or match["score"] > 1:
                raise NoughtsError("[match] needs games from 1 up, and a score from 0 to 1.")
        check_clock(given.get("seconds"))
        return Rubric(
            set_up(general["variant"]), general["seconds"] or None, general["seed"], parts
        )
    except OSError as error:
        raise NoughtsError(f"Cannot read the rubric {path}: {error.strerror}.") from None
    except UnicodeError:
        raise NoughtsError(f"The rubric {path} is not UTF-8 text. Save it as that.") from None
    except ValueError as error:
        raise NoughtsError(f"In the rubric {path}: {error}") from None


def _filled(given: object, defaults: dict[str, Any], where: str, also: list[str]) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise NoughtsError(f"{where}is a section, with a line such as points = 10 under it.")
    for name, value in given.items():
        if name not in defaults:
            hint = suggestion(name.lower(), [*defaults, *also])
            raise NoughtsError(f"{where}{name!r} is not a setting. {hint}")
        if isinstance(defaults[name], str):
            fits, wanted = isinstance(value, str), "text in quotes"
        elif isinstance(defaults[name], bool):
            fits, wanted = isinstance(value, bool), "true or false"
        else:
            whole = name in ("games", "seed")
            kinds = (int,) if whole else (int, float)
            fits = type(value) in kinds and isfinite(value) and value >= 0
            wanted = "a whole number from 0 up" if whole else "a number from 0 up"
        if not fits:
            raise NoughtsError(f"{where}{name} must be {wanted}, not {value!r}.")
    return defaults | given
