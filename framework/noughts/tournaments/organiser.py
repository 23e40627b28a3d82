"""A tournament from start to finish: from submissions as they arrive to the standings."""

import hashlib
import random
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from noughts.core import csv_files
from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress, say
from noughts.core.state import State
from noughts.core.wording import counted
from noughts.loading.variants import Setup
from noughts.submissions.collection import Entry
from noughts.tournaments import executors, tournament
from noughts.tournaments.results_log import ResultsLog
from noughts.tournaments.standings import TournamentResult, standings_of
from noughts.tournaments.tournament import Format, Tournament

_COLOURS = (
    "Amber Azure Coral Crimson Golden Indigo Ivory Jade Lilac Olive Russet Silver Teal Violet"
)
_ANIMALS = "Badger Crane Falcon Gecko Heron Ibex Lemur Lynx Marten Newt Orca Otter Raven Tapir Wren"


@dataclass
class Organiser:
    setup: Setup
    entries: Sequence[Entry]
    rules: Format
    memory: int
    on_progress: Progress | None
    _problems: dict[str, str] = field(default_factory=dict)  # by real name

    def run(self, folder: Path | None, jobs: int | None, scheduler: str | None) -> TournamentResult:
        names = self._published_names()
        terms = self.setup.opening, self.memory
        with ExitStack() as stack:
            log = None
            if folder:
                log = stack.enter_context(closing(ResultsLog(folder, self._identity())))
            executor = (
                executors.ClusterExecutor(*terms, scheduler)
                if scheduler
                else executors.LocalExecutor(*terms, jobs)
            )
            stack.callback(executor.close)
            left_out = log.left_out if log else None
            if left_out is None:
                left_out = self._admit(executor, names)
                if log:
                    log.begin(left_out)
            if folder and self.rules.discreet:
                self._write_key(folder, names)
            bundles = {names[entry.name]: entry.bundle for entry in self.entries if entry.bundle}
            playing = {name: bundle for name, bundle in bundles.items() if name not in left_out}
            running = Tournament(self.setup, playing, self.rules, executor, log, self.on_progress)
            say(self._estimate(running, executor.slots))
            games = running.run()
        standings = standings_of(running.names, games)
        return TournamentResult(self.setup.spec, standings, games, left_out, folder)

    def _admit(self, executor: executors.Executor, names: dict[str, str]) -> dict[str, str]:
        """Load every entry once, and return those that cannot play."""
        say(f"Loading {counted(len(self.entries), 'entry', 'entries')}…")
        faults = tournament.load_failures(
            executor, [entry.bundle for entry in self.entries if entry.bundle]
        )
        for entry in self.entries:
            if entry.doubt:
                say(f"{entry.name}: {entry.doubt}")
            if fault := faults.get(entry.name):
                self._problems[entry.name] = fault.in_full("It")
            elif entry.problem:
                self._problems[entry.name] = entry.problem
        field_size = len(self.entries) - len(self._problems)
        if field_size < 2:
            reasons = "".join(f"\n{name}: {why}" for name, why in self._problems.items())
            raise NoughtsError(f"A tournament needs two entries that can play.{reasons}")
        most = field_size - 1 + field_size % 2
        if (self.rules.swiss or 0) > most:
            raise NoughtsError(
                f"{field_size} entries can play at most {counted(most, 'Swiss round')}."
            )
        private = "It could not be loaded; the key says why."
        return {
            names[name]: private if self.rules.discreet else why
            for name, why in self._problems.items()
        }

    def _fingerprint(self) -> str:
        """Changes with any entry's name or files."""
        digest = hashlib.sha256()
        for entry in sorted(self.entries, key=lambda entry: entry.name):
            bundle = entry.bundle
            digest.update(ascii([entry.name, bundle and [bundle.spec, bundle.digest]]).encode())
            for name, content in sorted(bundle.files.items() if bundle else ()):
                digest.update(ascii(name).encode() + hashlib.sha256(content).digest())
        return digest.hexdigest()

    def _identity(self) -> dict[str, Any]:
        rules = self.rules
        return {
            "format": 1,
            "variant": [self.setup.spec, self.setup.start],
            "entries": hashlib.sha256(self._fingerprint().encode()).hexdigest(),
            "seconds": rules.seconds,
            "games": rules.games,
            "swiss": rules.swiss,
            "seed": rules.seed,
            "pseudonyms": rules.discreet,
        }

    def _published_names(self) -> dict[str, str]:
        """Pseudonyms are drawn from the submissions' contents, which only the teacher has."""
        names = {entry.name: entry.name for entry in self.entries}
        if self.rules.discreet:
            people = sorted(e.name for e in self.entries if not (e.bundle and e.bundle.installed))
            rng = random.Random(self._fingerprint())
            names |= zip(people, rng.sample(_pseudonyms(len(people)), len(people)), strict=True)
        return names

    def _write_key(self, folder: Path, names: dict[str, str]) -> None:
        """Beside the folder and not in it, so that the whole folder can be published."""
        path = folder.resolve().with_name(f"{folder.resolve().name}-key.csv")
        # A resumed run does not load the entries again, and must not lose their problems.
        written = path.exists() and names[self.entries[-1].name] in path.read_text("utf-8")
        if self._problems or not written:
            problem = self._problems.get
            rows = [[names[e.name], e.name, e.id, problem(e.name, "")] for e in self.entries]
            csv_files.write(path, ["pseudonym", "name", "id", "problem"], sorted(rows))
        say(f"The key to the pseudonyms is {path}. Keep it private.")

    def _estimate(self, running: Tournament, slots: int) -> str:
        left, moves = running.total - running.done, _typical_length(self.setup.opening)
        quickest = left * (0.003 + moves * 0.0004) / slots
        slowest = left * moves * self.rules.seconds / slots
        resumed = f" {running.done:,} were played before." if running.done else ""
        return (
            f"{counted(left, 'game')} to play, {slots} at a time.{resumed} Estimated time: about "
            f"{_duration(quickest)} if the bots are quick, "
            f"{_duration(max(quickest, slowest))} if all use their clock."
        )


def _pseudonyms(least: int) -> list[str]:
    plain = [f"{colour} {animal}" for colour, animal in product(_COLOURS.split(), _ANIMALS.split())]
    return plain + [f"{name} {n}" for n in range(2, 2 + least // len(plain)) for name in plain]


def _typical_length(opening: State, games: int = 10) -> float:
    rng, moves = random.Random(0), 0
    for _ in range(games):
        state = opening
        while not state.is_over and moves < 100_000:
            state, moves = state.play(rng.choice(state.legal_moves)), moves + 1
    return moves / games


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
