"""What a grade is made of, and the TOML file that says so."""

import hashlib
import json
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.paths import is_file
from noughts.core.turn import check_clock
from noughts.grading import parts
from noughts.grading.parts import Part
from noughts.grading.settings import WrongSetting, about, file_in, filled, relative_to
from noughts.judge import catalogue
from noughts.loading.variants import require_unfinished, set_up
from noughts.plugins.built_in import RULE_BASED
from noughts.submissions import layout

# These sections judge a submission's one bot. Each stands for the check of the same name.
BOT_PARTS: dict[str, dict[str, Any]] = {
    "legal": {"points": 30},
    "perfect": {"points": 40, "partial": False},
    "nodes": {"points": 15, "most": 0, "prunes": False},
    "match": {"points": 15, "opponent": RULE_BASED, "games": 20, "score": 0.5},
}
_TITLES = {
    "legal": "Legal play",
    "perfect": "Perfect play",
    "nodes": "Node budget",
    "match": "Match",
}
_EARLIER = "earlier_defaults"  # in rubric.json
COLUMNS = ("name", "id", "total", "out_of", "mistake", "note", "file", "late")  # besides the parts


@dataclass(frozen=True)
class Rubric:
    variant: str
    parts: list[Part]
    stored: dict[str, Any]  # what a later run in the same folder must match
    late_penalty: float  # the share of its marks that late work loses
    handout: Path | None  # what the students were given, if it is there

    @property
    def columns(self) -> dict[str, float]:
        """Each part's points, by its column of grades.csv."""
        return {part.column: part.settings["points"] for part in self.parts}

    @property
    def functions(self) -> list[str]:
        """The names that students are asked to define. A part for their one bot has none."""
        return [part.function for part in self.parts if not part.is_manual]

    @property
    def manual_columns(self) -> list[str]:
        return [part.column for part in self.parts if part.is_manual]

    def as_begun_in(self, folder: Path) -> "Rubric":
        """Return the rubric with the stricter defaults of the release that began this folder."""
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            stored = json.loads((folder / "rubric.json").read_bytes())
            is_earlier = any("hidden" not in table for table in stored["part"].values())
            if (is_earlier or _EARLIER in stored) and self.is_same_as(stored):
                pinned = [*map(parts.with_earlier_defaults, self.parts)]
                return replace(self, parts=pinned, stored=self.stored | {_EARLIER: True})
        return self

    def is_same_as(self, stored: Any) -> bool:
        """Whether a stored rubric is this one. An early one lacks the digests of its files."""
        if not (isinstance(stored, dict) and stored.get("part", {}).keys() == self._tables.keys()):
            return False
        # A setting that a check has gained since is no difference, while it has its default.
        tables = {
            p.name: {"hidden": False} | p.defaults | stored["part"][p.name]
            for p in self.parts
            if p.function
        }
        own: dict[str, Any] = {"part": {}, "files": {}} | self.stored
        theirs = {"files": own["files"]} | stored | {"part": tables}
        return own | {_EARLIER: None} == theirs | {_EARLIER: None}

    def unchanged_columns(self, stored: dict[str, Any]) -> list[str]:
        """Return the columns of the parts that an earlier rubric judged in just the same way."""

        def facts(rubric: dict[str, Any], name: str) -> object:
            files = rubric.get("files", {}).items()  # a part's own are named as in `pruning.test`
            used = {role: digest for role, digest in files if role.rpartition(".")[0] in ("", name)}
            return rubric | {"part": rubric.get("part", {}).get(name), "files": used}

        own = (part for part in self.parts if part.name in self._tables)
        return [p.column for p in own if facts(stored, p.name) == facts(self.stored, p.name)]

    @property
    def _tables(self) -> dict[str, Any]:
        return dict(self.stored.get("part", {}))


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
    general = filled(top, parts.GENERAL | {"handout": "", "late_penalty": 0.0}, [], sections)
    handout = folder / (general.pop("handout").strip() or f"{folder.resolve().name}.ipynb")
    if (late_penalty := general.pop("late_penalty")) > 1:
        message = "late_penalty is a share from 0 to 1, such as 0.1 for a tenth of the marks."
        raise WrongSetting(message, ["late_penalty"])
    with about("seconds"):
        check_clock(given.get("seconds"))
    specs = {"variant": relative_to(folder, general["variant"])}
    with about("variant"):
        require_unfinished((setup := set_up(specs["variant"])).opening)
    named = [name for name in BOT_PARTS if name in given] or ([] if "part" in given else BOT_PARTS)
    of_the_bot = [_section(name, given.get(name, {}), general, folder) for name in named]
    tables = _part_tables(given["part"], [*COLUMNS, *named]) if "part" in given else {}
    own = [parts.read(name, table, general, folder) for name, table in tables.items()]
    specs |= {role: spec for part in of_the_bot for role, spec in part.specs.items()}
    specs |= {f"{part.name}.{role}": spec for part in own for role, spec in part.specs.items()}
    stored = {"variant": setup.spec, "seconds": general["seconds"] or None, "seed": general["seed"]}
    stored |= {p.name: {key: p.settings[key] for key in BOT_PARTS[p.name]} for p in of_the_bot}
    for part in (part for part in of_the_bot if part.settings.get("clock")):
        stored[part.name]["clock"] = part.settings["clock"]
    digests = {role: digest for role, spec in specs.items() if (digest := _digest(spec))}
    optional = {"part": {part.name: part.settings for part in own}, "files": digests}
    stored |= {name: table for name, table in optional.items() if table}
    stored = json.loads(json.dumps(stored, default=str))
    given_out = handout if is_file(handout) else None
    return Rubric(setup.spec, [*of_the_bot, *own], stored, late_penalty, given_out)


def _section(name: str, given: object, general: dict[str, Any], folder: Path) -> Part:
    """Translate `[legal]`, `[perfect]`, `[nodes]` or `[match]` into a part."""
    entry = catalogue.find(name)
    defaults = BOT_PARTS[name] | ({"clock": ""} if name == "match" else {})
    options = catalogue.settings_of(entry.source)
    settings = general | filled(given, defaults, [name], options=options)
    if name == "match":
        seconds = general["seconds"] or (0 if settings["clock"] else 1)
        settings |= {"seconds": seconds, "own_work": False}
    return parts.build(name, _TITLES[name], "", entry, settings, (name,), folder)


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
    """Return a digest of the file that a spec names, with its helpers and data, if it names one."""
    if not (path := file_in(spec)):
        return ""
    contents = (file.read() for file in layout.from_disk(path))
    return hashlib.sha256(b"".join(hashlib.sha256(one).digest() for one in contents)).hexdigest()
