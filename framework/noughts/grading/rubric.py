"""What a grade is made of, and the TOML file that says so."""

import hashlib
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.turn import check_clock
from noughts.core.wording import suggestion
from noughts.loading import files
from noughts.loading.variants import Setup, require_unfinished, set_up
from noughts.plugins.built_in import CLASSIC, RULE_BASED
from noughts.runners.bundle import BotBundle, bundle_for
from noughts.submissions import find_bot_file

PARTS: dict[str, dict[str, Any]] = {
    "legal": {"points": 30},
    "perfect": {"points": 40, "partial": False},
    "nodes": {"points": 15, "most": 0, "prunes": False},  # 0 stands for 30% of minimax's count
    "match": {"points": 15, "opponent": RULE_BASED, "games": 20, "score": 0.5},
}
LARGEST = 10**18
_GENERAL: dict[str, Any] = {"variant": CLASSIC, "seconds": 0.0, "seed": 0}


@dataclass(frozen=True)
class Rubric:
    setup: Setup
    seconds: float | None
    seed: int
    parts: dict[str, dict[str, Any]]
    opponent: BotBundle | None  # for the match
    variant: str  # as a student would give it to `noughts check`
    files: dict[str, str]  # a digest of the variant's and of the opponent's, where they are files

    def as_dict(self) -> dict[str, Any]:
        general = {"variant": self.setup.spec, "seconds": self.seconds, "seed": self.seed}
        return general | self.parts | ({"files": self.files} if self.files else {})

    def is_same_as(self, stored: object) -> bool:
        """What is stored may lack the digests of files, and then they cannot be compared."""
        own = self.as_dict()
        return stored in (own, {name: own[name] for name in own if name != "files"})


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
        folder, opponent = path.parent if path else Path(), None
        specs = {"variant": _relative_to(folder, general["variant"])}
        if match := parts.get("match"):
            specs["opponent"] = _relative_to(folder, match["opponent"])
            opponent = bundle_for(specs["opponent"])
            if not 1 <= match["games"] <= 10_000 or match["score"] > 1:
                raise NoughtsError("[match] needs games from 1 to 10,000, and a score from 0 to 1.")
        check_clock(given.get("seconds"))
        setup, clock = set_up(specs["variant"]), general["seconds"] or None
        require_unfinished(setup.opening)
        digests = {role: digest for role, spec in specs.items() if (digest := _digest(spec))}
        variant = general["variant"] if "variant" in digests else setup.spec
        return Rubric(setup, clock, general["seed"], parts, opponent, variant, digests)
    except OSError as error:
        raise NoughtsError(f"Cannot read {error.filename}: {error.strerror}.") from None
    except UnicodeError:
        raise NoughtsError(f"The rubric {path} is not UTF-8 text. Save it as that.") from None
    except ValueError as error:
        raise NoughtsError(f"In the rubric {path}: {error}") from None


def _relative_to(folder: Path, spec: str) -> str:
    """A file is looked for beside the rubric, and then in the working folder."""
    with suppress(NoughtsError):
        if not spec.startswith("~") and files.locate(beside := str(folder / spec.strip())):
            return beside
    return spec


def _digest(spec: str) -> str:
    """Of a file, with its helpers and data. It is empty for a spec that names no file."""
    if not (located := files.locate(spec)):
        return ""
    contents = (file.read() for file in find_bot_file.from_disk(located[0]))
    return hashlib.sha256(b"".join(hashlib.sha256(one).digest() for one in contents)).hexdigest()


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
            fits = type(value) in kinds and 0 <= value < LARGEST
            wanted = "a whole number from 0 up" if whole else "a number from 0 up"
        if not fits:
            raise NoughtsError(f"{where}{name} must be {wanted}, not {value!r}.")
    return defaults | given
