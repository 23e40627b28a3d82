"""Chooses pseudonyms for students, and keeps the key that maps them to real names."""

import hashlib
import random
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

from noughts.core import csv_files
from noughts.core.errors import NoughtsError
from noughts.core.progress import say
from noughts.submissions.entry import Entry

HEADINGS = ["pseudonym", "name", "id", "problem"]
WITHDRAWN = "Withdrawn."
_COLOURS = (
    "Amber Azure Coral Crimson Golden Indigo Ivory Jade Lilac Olive Russet Silver Teal Violet"
)
_ANIMALS = "Badger Crane Falcon Gecko Heron Ibex Lemur Lynx Marten Newt Orca Otter Raven Tapir Wren"


def drawn(people: Sequence[str], seed: str, taken: Collection[str] = ()) -> dict[str, str]:
    plain = [f"{colour} {animal}" for colour, animal in product(_COLOURS.split(), _ANIMALS.split())]
    rounds = (len(people) + len(taken)) // len(plain)
    numbered = [f"{name} {n}" for n in range(2, 2 + rounds) for name in plain]
    free = [name for name in plain + numbered if name not in taken]
    return dict(zip(people, random.Random(seed).sample(free, len(people)), strict=True))


def kept(
    people: Sequence[Entry], earlier: Mapping[str, str], folder: Path, seed: str, update: bool
) -> dict[str, str]:
    """Return pseudonyms for a rerun, reusing those in the key or else those of `earlier` work."""
    key, names = read_key(folder), dict[str, str]()
    by_id = {row["id"].lstrip("0"): row["pseudonym"] for row in key if row["id"]}
    by_name = {row["name"]: row["pseudonym"] for row in key}
    for entry in people:
        name = (entry.id and by_id.get(entry.id.lstrip("0"))) or by_name.get(entry.name)
        fits = update or earlier.get(name or "") == content_digest(entry)
        if name and fits and name not in names.values():
            names[entry.name] = name
    free = {name: digest for name, digest in earlier.items() if name not in names.values()}
    for entry in people if not (update and key) else ():
        alike = [name for name in free if free[name] == content_digest(entry)]
        if alike and entry.name not in names:
            names[entry.name] = alike[0]
            del free[alike[0]]
    new = [entry.name for entry in people if entry.name not in names]
    if new and free and not key:
        raise NoughtsError(f"Without the key, {_key_path(folder)}, there is no telling who is who.")
    return names | drawn(new, seed, {*earlier, *by_name.values()})


def content_digest(entry: Entry) -> str:
    """Return a hash of an entry's contents. It omits file names, which may name the student."""
    if not (bundle := entry.bundle):
        return ""
    contents = sorted(hashlib.sha256(content).hexdigest() for content in bundle.files.values())
    which = bundle.spec if bundle.installed else entry.wanted.strip(":")
    return hashlib.sha256(ascii([contents, which, bundle.digest]).encode()).hexdigest()


def write_key(
    folder: Path,
    entries: Sequence[Entry],
    names: Mapping[str, str],
    problems: Mapping[str, str],
    keeps_others: bool = False,
) -> None:
    """Write the key beside the folder, so that everything inside the folder can be published."""
    rows = [[names[one.name], one.name, one.id, problems.get(one.name, "")] for one in entries]
    others = (row for row in read_key(folder) if row["pseudonym"] not in names.values())
    rows += [[row[name] for name in HEADINGS[:3]] + [WITHDRAWN] for row in others if keeps_others]
    csv_files.write(_key_path(folder), HEADINGS, sorted(rows))


def read_key(folder: Path) -> list[dict[str, str]]:
    with suppress(NoughtsError):
        rows = csv_files.read(_key_path(folder), HEADINGS)
        return [{name: csv_files.text_of(row[name]) for name in HEADINGS} for row in rows]
    return []


def is_key_to(folder: Path, entries: Sequence[Entry], names: Mapping[str, str]) -> bool:
    rows = (row for row in read_key(folder) if row["problem"] != WITHDRAWN)
    return {row["name"]: row["pseudonym"] for row in rows} == {
        e.name: names[e.name] for e in entries
    }


def announce_key(folder: Path) -> None:
    say(f"The key to the pseudonyms is {_key_path(folder)}. Keep it private.")


def _key_path(folder: Path) -> Path:
    return folder.resolve().with_name(f"{folder.resolve().name}-key.csv")
