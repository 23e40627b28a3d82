"""What a grade is made of, and the TOML file that says so."""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.turn import check_clock
from noughts.grading import parts
from noughts.grading.parts import Part
from noughts.grading.settings import WrongSetting, about, filled, relative_to
from noughts.loading import files
from noughts.loading.variants import Setup, require_unfinished, set_up
from noughts.plugins.built_in import CLASSIC, RULE_BASED
from noughts.runners.bundle import BotBundle, bundle_for
from noughts.submissions import layout

BOT_PARTS: dict[str, dict[str, Any]] = {
    "legal": {"points": 30},
    "perfect": {"points": 40, "partial": False},
    "nodes": {"points": 15, "most": 0, "prunes": False},  # 0 stands for 30% of minimax's count
    "match": {"points": 15, "opponent": RULE_BASED, "games": 20, "score": 0.5},
}
COLUMNS = ("name", "id", "total", "out_of", "mistake", "note", "file", "late")  # besides the parts
_GENERAL: dict[str, Any] = {"variant": CLASSIC, "seconds": 0.0, "seed": 0}


@dataclass(frozen=True)
class Rubric:
    setup: Setup
    seconds: float | None
    seed: int
    bot_parts: dict[str, dict[str, Any]]  # which all judge the submission's one bot
    parts: list[Part]
    opponent: BotBundle | None  # for that bot's match
    variant: str  # as a student would give it to `noughts check`
    files: dict[str, str]  # a digest of each variant, opponent and test that is a file
    specs: list[str]  # of all of those, file or not

    @property
    def columns(self) -> dict[str, float]:
        """Each part's points, by its column of grades.csv."""
        tables = self.bot_parts | {part.column: part.settings for part in self.parts}
        return {name: table["points"] for name, table in tables.items()}

    @property
    def functions(self) -> list[str]:
        """The names that students are asked to define."""
        return [part.function for part in self.parts]

    def as_dict(self) -> dict[str, Any]:
        general = {"variant": self.setup.spec, "seconds": self.seconds, "seed": self.seed}
        optional = {"part": {part.name: part.settings for part in self.parts}, "files": self.files}
        return general | self.bot_parts | {name: one for name, one in optional.items() if one}

    def is_same_as(self, stored: object) -> bool:
        """What is stored may lack the digests of files, and then they cannot be compared."""
        own = self.as_dict()
        return stored in (own, {name: own[name] for name in own if name != "files"})


def read(path: Path | None) -> Rubric:
    """The default rubric, or a file's. A file that names some parts is graded on those alone."""
    try:
        given = tomllib.loads(text := path.read_text(encoding="utf-8-sig") if path else "")
        if path and not given:
            raise NoughtsError("it is empty. For the default rubric, leave --rubric out.")
        return _rubric(given, path.parent if path else Path())
    except OSError as error:
        raise NoughtsError(f"Cannot read {error.filename}: {error.strerror}.") from None
    except UnicodeError:
        raise NoughtsError(f"The rubric {path} is not UTF-8 text. Save it as that.") from None
    except ValueError as error:
        line = error.line_in(text) if isinstance(error, WrongSetting) else None
        where = f"{path}, line {line}" if line else path
        raise NoughtsError(f"In the rubric {where}: {error}") from None


def _rubric(given: dict[str, Any], folder: Path) -> Rubric:
    sections = [*BOT_PARTS, "part"]
    top = {name: value for name, value in given.items() if name not in sections}
    general = filled(top, _GENERAL | {"handout": ""}, [], sections)
    del general["handout"]  # it is for `noughts site`, and changes no mark
    with about("seconds"):
        check_clock(given.get("seconds"))
    specs, opponent = {"variant": relative_to(folder, general["variant"])}, None
    with about("variant"):
        require_unfinished((setup := set_up(specs["variant"])).opening)
    named = [name for name in BOT_PARTS if name in given] or ([] if "part" in given else BOT_PARTS)
    bot_parts = {name: filled(given.get(name, {}), BOT_PARTS[name], [name]) for name in named}
    if match := bot_parts.get("match"):
        specs["opponent"] = relative_to(folder, match["opponent"])
        with about("match", "opponent"):
            opponent = bundle_for(specs["opponent"])
        if not 1 <= match["games"] <= 10_000 or match["score"] > 1:
            needs = "games from 1 to 10,000, and a score from 0 to 1"
            raise WrongSetting(f"[match] needs {needs}.", ["match"])
    tables = _part_tables(given["part"], [*COLUMNS, *bot_parts]) if "part" in given else {}
    own = [parts.read(name, table, general, folder) for name, table in tables.items()]
    specs |= {f"{part.name}.{role}": spec for part in own for role, spec in part.specs.items()}
    digests = {role: digest for role, spec in specs.items() if (digest := _digest(spec))}
    variant = general["variant"] if "variant" in digests else setup.spec
    clock = general["seconds"] or None
    return Rubric(
        setup, clock, general["seed"], bot_parts, own, opponent, variant, digests, [*specs.values()]
    )


def _part_tables(tables: object, taken: list[str]) -> dict[str, Any]:
    if not (tables and isinstance(tables, dict) and all(type(t) is dict for t in tables.values())):
        raise WrongSetting("Each part has a name and a section, as [part.minimax].", ["part"])
    for name in tables:
        if not re.fullmatch(r"\w([\w ().-]*[\w)])?", name):
            message = f"{name!r} cannot head a column. Use letters, digits, spaces, - and _."
            raise WrongSetting(message, ["part", name])
        if name.casefold() in taken:
            raise WrongSetting(f"{name!r} is already a column of grades.csv.", ["part", name])
        taken.append(name.casefold())
    return tables


def _digest(spec: str) -> str:
    """Of a file, with its helpers and data. It is empty for a spec that names no file."""
    if not (located := files.locate(spec)):
        return ""
    contents = (file.read() for file in layout.from_disk(located[0]))
    return hashlib.sha256(b"".join(hashlib.sha256(one).digest() for one in contents)).hexdigest()
