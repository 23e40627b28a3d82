"""Names to publish in place of the students' own, and the key between the two."""

import hashlib
import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

from noughts.core import csv_files
from noughts.core.errors import NoughtsError
from noughts.core.progress import say
from noughts.submissions.entry import Entry

HEADINGS = ["pseudonym", "name", "id", "problem"]
_COLOURS = (
    "Amber Azure Coral Crimson Golden Indigo Ivory Jade Lilac Olive Russet Silver Teal Violet"
)
_ANIMALS = "Badger Crane Falcon Gecko Heron Ibex Lemur Lynx Marten Newt Orca Otter Raven Tapir Wren"


def drawn(people: Sequence[str], seed: str) -> dict[str, str]:
    plain = [f"{colour} {animal}" for colour, animal in product(_COLOURS.split(), _ANIMALS.split())]
    numbered = [f"{name} {n}" for n in range(2, 2 + len(people) // len(plain)) for name in plain]
    return dict(zip(people, random.Random(seed).sample(plain + numbered, len(people)), strict=True))


def content_digest(entry: Entry) -> str:
    """It depends on no name: neither the student's, nor that of a file, which may be theirs."""
    if not (bundle := entry.bundle):
        return ""
    contents = sorted(hashlib.sha256(content).hexdigest() for content in bundle.files.values())
    which = bundle.spec if bundle.installed else entry.wanted.strip(":")
    return hashlib.sha256(ascii([contents, which, bundle.digest]).encode()).hexdigest()


def write_key(
    folder: Path, entries: Sequence[Entry], names: Mapping[str, str], problems: Mapping[str, str]
) -> None:
    """Beside the folder and not in it, so that the whole folder can be published."""
    rows = [[names[one.name], one.name, one.id, problems.get(one.name, "")] for one in entries]
    csv_files.write(_key_path(folder), HEADINGS, sorted(rows))


def is_key_to(folder: Path, entries: Sequence[Entry], names: Mapping[str, str]) -> bool:
    with suppress(NoughtsError):
        rows = csv_files.read(_key_path(folder), HEADINGS)
        written = {csv_files.text_of(row["name"]): row["pseudonym"] for row in rows}
        return written == {entry.name: names[entry.name] for entry in entries}
    return False


def announce_key(folder: Path) -> None:
    say(f"The key to the pseudonyms is {_key_path(folder)}. Keep it private.")


def _key_path(folder: Path) -> Path:
    return folder.resolve().with_name(f"{folder.resolve().name}-key.csv")
