"""Chooses the bot that each student plays in a tournament. An ambiguous entry is left out."""

import ast
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from noughts.core.wording import listed
from noughts.loading import outline
from noughts.submissions.entry import Entry
from noughts.submissions.versions import Version, Work, distinct

NAME_IT = "Name the function to play with --function NAME."


def choose_bots(entries: Sequence[Entry], function: str = "") -> dict[str, str]:
    """Set each entry's bundle or problem. Return a description of each entry's bot, by name."""
    students = [entry for entry in entries if not (entry.bundle or entry.problem)]
    plays = {entry.name: f"the bot {entry.bundle.name}." for entry in entries if entry.bundle}
    decorated: dict[str, tuple[str, str]] = {}
    for entry in students:
        is_named = entry.wanted.startswith("::")
        if version := _choose(entry, "" if is_named else function):
            plays[entry.name] = " ".join([f"{version}.", *entry.unreadable[:3]])
            if not (function or is_named) and (choice := _settled_by_decorator(version)):
                decorated[entry.name] = choice
    copies = Counter(code for code, _ in decorated.values())
    for entry in students:
        code, problem = decorated.get(entry.name, ("", ""))
        entry.problem = problem if copies[code] > 1 else entry.problem
    for entry in entries:
        entry.bundle = entry.bundle and replace(entry.bundle, name=entry.name)
    return plays


def _choose(entry: Entry, function: str) -> Version | None:
    work = Work(entry)
    found = work.versions_of(function) if function else work.bots()
    if function:  # ignore the starter's empty function if there is another version
        found = [one for one in found if not one.is_blank] or found
        found = [replace(one, wanted=one.wanted + entry.wanted) for one in found]
    if not found:
        entry.problem = work.why_missing(function, [])
        return None
    version, *others = distinct(found)
    if others:
        advice = "Give the file to play in place of this entry." if function else NAME_IT
        names = listed(map(str, [version, *others]), ", ", 6)
        entry.problem = f"It has several possible bots: {names}. {advice}"
        if len({one.file for one in found}) == 1:
            # A tournament that has begun with this file can still resume.
            entry.bundle = replace(version, wanted=entry.wanted).bundle
        return None
    entry.bundle = version.bundle
    if others_files := version.borrowed_from:
        entry.problem = f"{version} uses {listed(others_files, ' and ')}, which is another entry."
    return version


def _settled_by_decorator(version: Version) -> tuple[str, str] | None:
    """If only `@noughts.bot` singles this bot out, return its code, and a problem to report.

    The problem applies if other students have the same code, which then came with the starter.
    """
    if not (version.definition and version.source.program):
        return None
    statements = version.source.program.bot_statements
    others = [name for name in outline.candidates(statements) if name != version.function]
    if not others:
        return None
    code = ascii([*map(ast.dump, outline.reached(statements, [version.function]))])
    return code, (
        f"{version} has @noughts.bot, but other students have the same code, and the file also "
        f"has {listed(others, ', ', 5)}. {NAME_IT}"
    )
