"""Organises a tournament: admits the entries, runs or resumes the games, and ranks them."""

import hashlib
import random
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.progress import Progress, say, throttled
from noughts.core.state import State
from noughts.core.wording import counted
from noughts.loading.variants import Setup
from noughts.runners.bundle import BotBundle
from noughts.submissions.entry import Entry
from noughts.tournaments import pseudonyms, tournament
from noughts.tournaments.cluster import ClusterExecutor
from noughts.tournaments.executors import Executor, LocalExecutor
from noughts.tournaments.results_log import ResultsLog
from noughts.tournaments.standings import TournamentResult, standings_of
from noughts.tournaments.tournament import Format, Tournament

# It is also given the total number of games, and whether they are still being played.
Publisher = Callable[[TournamentResult, int, bool], object]
_NAMES_SHOW = (
    "This tournament began under an earlier version, whose order of games follows the real names. "
    "To publish one that gives nobody away, run it into a new folder."
)


@dataclass
class Organiser:
    setup: Setup
    entries: Sequence[Entry]
    plays: dict[str, str]  # a description of the bot that each entry plays
    rules: Format
    memory: int
    on_progress: Progress | None
    # Format 2 is for pseudonyms: nothing in its folder depends on a real name.
    _hides_names: bool = field(init=False)

    def run(
        self,
        folder: Path | None,
        jobs: int | None,
        scheduler: str | None,
        update: bool = False,
        publish: Publisher | None = None,
    ) -> TournamentResult:
        """Run the tournament, and call `publish` with the standings at intervals."""
        terms = self.setup.opening, self.memory
        with ExitStack() as stack:
            log = stack.enter_context(closing(ResultsLog(folder))) if folder else None
            stored = (log and log.stored) or {}
            self._hides_names = self.rules.discreet and stored.get("format") != 1
            if log:
                log.require_the_same(self._identity(), but_for_entries=update)
            earlier = self._earlier_entries(log) if log and stored else {}
            names = self._published_names(folder, earlier, update)
            executor = (
                ClusterExecutor(*terms, scheduler) if scheduler else LocalExecutor(*terms, jobs)
            )
            stack.callback(executor.close)
            if update or not (log and stored):
                left_out = self._admit(executor, names, log, earlier)
            else:
                left_out = self._resume(executor, names, log, earlier)
            if folder and self.rules.discreet:
                pseudonyms.announce_key(folder)
            playing = self._bundles(names, left_out)
            running = Tournament(self.setup, playing, self.rules, executor, log, self.on_progress)
            say(self._line_up(names, left_out))
            say(self._estimate(running, executor.slots))

            def result(games: list[Game]) -> TournamentResult:
                standings = standings_of(running.names, games)
                fixed = [name for name in running.names if not playing[name].takes_positions]
                return TournamentResult(self.setup.spec, standings, games, left_out, folder, fixed)

            def show(is_running: bool = True) -> None:
                if folder and publish:
                    publish(result(running.games), running.total, is_running)

            running.on_game = throttled(show)
            try:
                running.on_game()
                return result(running.run())
            except BaseException:
                show(is_running=False)
                raise

    def _earlier_entries(self, log: ResultsLog) -> dict[str, str]:
        """Return the digest of each entry that the folder records, by its published name.

        An old folder has no digests. They are rebuilt, which works only if no entry has changed.
        """
        assert log.stored
        if "digests" in log.stored:
            return dict(log.stored["digests"])
        known = {*log.stored["left_out"], *(name for one in log.games() for name in one["players"])}
        known |= {row["name"] for row in pseudonyms.read_key(log.folder)}
        for entries in self.entries, [entry for entry in self.entries if entry.name in known]:
            before = replace(self, entries=entries)
            before._hides_names = self._hides_names
            if before._identity()["entries"] == log.stored["entries"]:
                return before._digests(before._published_names(None, {}, False))
        raise NoughtsError(
            f"{log.folder} does not say what each of its entries was. Run its own command once "
            "more, which plays no game again, and then update it."
        )

    def _digests(self, names: dict[str, str]) -> dict[str, str]:
        digests = {names[entry.name]: pseudonyms.content_digest(entry) for entry in self.entries}
        return dict(sorted(digests.items()))

    def _bundles(self, names: dict[str, str], left_out: dict[str, str]) -> dict[str, BotBundle]:
        """Return the bundles by published name. A bundle's own name sets its order and seeds."""
        return {
            name: replace(entry.bundle, name=name) if self._hides_names else entry.bundle
            for entry in self.entries
            if entry.bundle and (name := names[entry.name]) not in left_out
        }

    def _problems(self, executor: Executor) -> dict[str, str]:
        """Load every entry once, and return the reason for each failure, by real name."""
        say(f"Loading {counted(len(self.entries), 'entry', 'entries')}…")
        faults = tournament.load_failures(
            executor, [one.bundle for one in self.entries if one.bundle and not one.problem]
        )
        return {
            entry.name: entry.problem or faults[entry.name].in_full("It")
            for entry in self.entries
            if entry.problem or entry.name in faults
        }

    def _admit(
        self,
        executor: Executor,
        names: dict[str, str],
        log: ResultsLog | None,
        earlier: dict[str, str],
    ) -> dict[str, str]:
        """Begin the tournament, or its update, and return the entries that are left out of it."""
        left_out = problems = self._problems(executor)
        field_size = len(self.entries) - len(problems)
        if field_size < 2:
            reasons = "".join(f"\n{name}: {why}" for name, why in problems.items())
            raise NoughtsError(f"A tournament needs two entries that can play.{reasons}")
        most = field_size - 1 + field_size % 2
        if (self.rules.swiss or 0) > most:
            raise NoughtsError(
                f"{field_size} entries can play at most {counted(most, 'Swiss round')}."
            )
        if self.rules.discreet:
            private = "It could not be loaded; the key says why."
            left_out = dict.fromkeys(sorted(names[name] for name in problems), private)
        if log:
            if self.rules.discreet:
                pseudonyms.write_key(log.folder, self.entries, names, problems, bool(earlier))
            if earlier:
                say(_changes(earlier, self._digests(names)))
            log.begin(self._identity(), left_out, self._digests(names), earlier)
        return left_out

    def _resume(
        self, executor: Executor, names: dict[str, str], log: ResultsLog, earlier: dict[str, str]
    ) -> dict[str, str]:
        assert log.stored
        if self.rules.discreet:
            self._restore_key(executor, names, log.folder)
        log.begin(self._identity(), log.stored["left_out"], earlier, earlier)
        return dict(log.stored["left_out"])

    def _restore_key(self, executor: Executor, names: dict[str, str], folder: Path) -> None:
        if not self._hides_names:
            say(_NAMES_SHOW)
        if not pseudonyms.is_key_to(folder, self.entries, names):
            pseudonyms.write_key(folder, self.entries, names, self._problems(executor))

    def _fingerprint(self) -> str:
        """Return a hash of the entries' files, and of their names unless names are hidden."""
        if self._hides_names:
            return ascii(sorted(map(pseudonyms.content_digest, self.entries)))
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
            "format": 2 if self._hides_names else 1,
            "variant": [self.setup.spec, self.setup.start],
            "entries": hashlib.sha256(self._fingerprint().encode()).hexdigest(),
            "seconds": rules.seconds,
            "clock": str(rules.control) if rules.control else None,
            "games": rules.games,
            "swiss": rules.swiss,
            "seed": rules.seed,
            "pseudonyms": rules.discreet,
        }

    def _published_names(
        self, folder: Path | None, earlier: dict[str, str], update: bool
    ) -> dict[str, str]:
        """Return each entry's published name. Pseudonyms are seeded by the private submissions."""
        names = {entry.name: entry.name for entry in self.entries}
        if not self.rules.discreet:
            return names
        people = [one for one in self.entries if not (one.bundle and one.bundle.installed)]
        people.sort(key=lambda entry: entry.name)
        if self._hides_names:
            people.sort(key=pseudonyms.content_digest)
        drawn = pseudonyms.drawn([entry.name for entry in people], self._fingerprint())
        if not (folder and earlier) or (not update and self._digests(names | drawn) == earlier):
            return names | drawn
        return names | pseudonyms.kept(people, earlier, folder, self._fingerprint(), update)

    def _line_up(self, names: dict[str, str], left_out: dict[str, str]) -> str:
        """Say what each entry will play. This is for the teacher, and is not published."""
        lines = []
        for entry in self.entries:
            if (why := left_out.get(names[entry.name])) is not None:
                lines.append(f"{entry.name} is left out. {(entry.problem or why).splitlines()[0]}")
            else:
                plays = self.plays.get(entry.name, "the bot that it began this tournament with.")
                lines.append(f"{entry.name} plays {plays}")
        return "\n".join(lines)

    def _estimate(self, running: Tournament, slots: int) -> str:
        left, moves = running.total - running.done, _typical_length(self.setup.opening)
        quickest = left * (0.003 + moves * 0.0004) / slots
        total, increment = self.rules.control or (inf, 0)
        longest = min(moves * (self.rules.seconds or inf), 2 * total + moves * increment)
        slowest = left * longest / slots
        resumed = f" {running.done:,} were played before." if running.done else ""
        return (
            f"{counted(left, 'game')} to play, {slots} at a time.{resumed} Estimated time: about "
            f"{_duration(quickest)} if the bots are quick, "
            f"{_duration(max(quickest, slowest))} if all use their clock."
        )


def _changes(earlier: dict[str, str], now: dict[str, str]) -> str:
    changed = sum(earlier[name] != now[name] for name in earlier.keys() & now.keys())
    new, withdrawn = len(now.keys() - earlier.keys()), len(earlier.keys() - now.keys())
    return f"Entries: {new} new, {changed} changed and {withdrawn} withdrawn."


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
