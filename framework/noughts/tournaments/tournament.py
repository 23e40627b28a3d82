"""Plays a tournament's games on an executor, and records each game as it ends."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import combinations, islice
from math import comb
from typing import Any

from noughts.archive import files
from noughts.arena.game_loop import GamePlan, GameResult
from noughts.arena.openings import openings
from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.progress import Progress
from noughts.core.time_control import TimeControl
from noughts.loading.variants import Setup
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.tournaments import schedule, swiss
from noughts.tournaments.executors import Executor
from noughts.tournaments.games import play, try_out
from noughts.tournaments.results_log import ResultsLog
from noughts.tournaments.schedule import Fixture, Pair
from noughts.tournaments.standings import standings_of

MOST_TIMEOUTS = 6  # a bot that has finished no game forfeits the rest after this many timeouts
_NOT_ASKED = f"ran out of time in each of its first {MOST_TIMEOUTS} games, so was not asked."
# With pseudonyms, these replace a bot's own errors and output, which might identify its author.
_ANONYMOUS_REASONS = {
    "time": "ran out of time.",
    "error": "failed.",
    "illegal": "played an illegal move.",
}


@dataclass(frozen=True)
class Format:
    games: int
    swiss: int | None
    seconds: float | None
    seed: int
    discreet: bool = False  # entries are known by pseudonyms
    control: TimeControl | None = None


def load_failures(executor: Executor, bundles: Sequence[BotBundle]) -> dict[str, Fault]:
    """Load each bundle, and return the fault of each that fails, by name."""
    trials = {bundle.name: executor.submit(try_out, bundle) for bundle in bundles}
    running = set(trials.values())
    while running:
        running -= executor.finished(running)
    return {name: fault for name, trial in trials.items() if (fault := trial.result())}


class Tournament:
    """Plays the games between `bundles`, whose keys are the published names."""

    def __init__(
        self,
        setup: Setup,
        bundles: dict[str, BotBundle],
        rules: Format,
        executor: Executor,
        log: ResultsLog | None = None,
        on_progress: Progress | None = None,
    ) -> None:
        self._setup, self._bundles, self._rules = setup, bundles, rules
        self._executor, self._log, self._on_progress = executor, log, on_progress
        self.names = sorted(bundles, key=lambda name: bundles[name].name)
        self._openings = openings(setup.opening, (rules.games + 1) // 2, rules.seed)
        self._played: dict[Fixture, Game] = {}
        self._timeouts: Counter[str] = Counter()
        self._finishers: set[str] = set()
        pairs = rules.swiss * (len(bundles) // 2) if rules.swiss else comb(len(bundles), 2)
        self.total = rules.games * pairs
        self.on_game: Callable[[], object] = lambda: None
        for fields in log.games() if log else ():
            self._add_game(fields)

    @property
    def done(self) -> int:
        return len(self._played)

    @property
    def games(self) -> list[Game]:
        """Return the games played so far."""
        return list(self._played.values())

    def run(self) -> list[Game]:
        """Play the remaining games, and return all games in the order of the schedule."""
        games: list[Game] = []
        for number in range(1, (self._rules.swiss or 1) + 1):
            pairs = (
                self._swiss(games, number)
                if self._rules.swiss
                else list(combinations(self.names, 2))
            )
            fixtures = schedule.fixtures(pairs, self._rules.games, number)
            left = [fixture for fixture in fixtures if fixture not in self._played]
            self._play(schedule.in_playing_order(left, self.names))
            games += [self._played[fixture] for fixture in fixtures]
        return games

    def _swiss(self, games: list[Game], round: int) -> list[Pair]:
        names = random.Random(self._rules.seed).sample(self.names, len(self.names))
        ranks = {standing.name: standing.rank for standing in standings_of(names, games)}
        met = {frozenset(game.players) for game in games}
        played = Counter(name for game in games for name in game.players)
        ranked = sorted(names, key=ranks.__getitem__)
        pairs = swiss.pairings(ranked, met, played)
        # Keep the pairs of a round that has begun, even if another version of noughts made them.
        begun = dict.fromkeys(one.pair for one in self._played if one.round == round)
        if begun.keys() <= set(pairs):
            return pairs
        paired = {name for pair in begun for name in pair}
        return [*begun, *swiss.pairings([n for n in ranked if n not in paired], met, played)]

    def _play(self, fixtures: Iterable[Fixture]) -> None:
        waiting, running = self._contested(fixtures), dict[Future[GameResult], Fixture]()
        while True:
            for fixture in islice(waiting, 2 * self._executor.slots - len(running)):
                bundles = tuple(self._bundles[name] for name in fixture.players)
                seed = f"{self._rules.seed}/{self._opening_number(fixture)}"
                seeds = [ascii([seed, n, bundle.name]) for n, bundle in enumerate(bundles, 1)]
                times = self._rules.seconds, self._rules.control
                plan = GamePlan(self._opening(fixture), *times, seed, seeds)
                running[self._executor.submit(play, bundles, plan)] = fixture
            if not running:
                return
            for future in self._executor.finished(running):
                self._record(running.pop(future), future.result())

    def _contested(self, fixtures: Iterable[Fixture]) -> Iterator[Fixture]:
        """Yield the fixtures to play. Record a forfeit instead for a bot that always times out."""
        for fixture in fixtures:
            for player, name in enumerate(fixture.players, 1):
                if self._timeouts[name] >= MOST_TIMEOUTS and name not in self._finishers:
                    self._record(
                        fixture,
                        GameResult(self._opening(fixture), 3 - player, Fault("time", _NOT_ASKED)),
                    )
                    break
            else:
                yield fixture

    # Everyone meets the same openings, and an entry's seed does not depend on its opponent. So two
    # bots that play alike score alike.
    def _opening_number(self, fixture: Fixture) -> int:
        """Return an opening's number. Two games share each opening, and each round has new ones."""
        return (fixture.round - 1) * self._rules.games + fixture.number // 2

    def _opening(self, fixture: Fixture) -> list[str]:
        if not all(self._bundles[name].takes_positions for name in fixture.players):
            return []
        return self._openings[self._opening_number(fixture) % len(self._openings)]

    def _record(self, fixture: Fixture, result: GameResult) -> None:
        game = result.as_game(self._setup, [*fixture.players])
        if self._rules.discreet and result.fault and result.winner:
            game.reason = (
                f"{game.players[2 - result.winner]} {_ANONYMOUS_REASONS[result.fault.kind]}"
            )
        place = {"round": fixture.round, "number": fixture.number}
        fields = game.as_dict() | place | {"opening": len(self._opening(fixture))}
        if self._log:
            self._log.add(fields)
        self._add_game(fields)
        self.on_game()
        if self._on_progress:
            self._on_progress(self.done, self.total)

    def _add_game(self, fields: dict[str, Any]) -> None:
        try:
            first, second = fields["players"]
            fixture = Fixture(fields["round"], (first, second), fields["number"])
            game = files.trusted(fields, self._setup)
        except (LookupError, TypeError, ValueError):
            raise NoughtsError("games.jsonl holds a line that is not one of its games.") from None
        self._played[fixture] = game
        if game.ending == "rules":
            self._finishers.update(game.players)
        elif game.ending == "time" and game.winner:
            self._timeouts[game.players[2 - game.winner]] += 1
