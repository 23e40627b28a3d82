"""Plays a match: a series of games between two bots, until it is long enough."""

from contextlib import closing
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

from noughts.arena.game_loop import GamePlan
from noughts.arena.openings import endless_openings
from noughts.core.game import Game
from noughts.core.progress import Progress, say, throttled
from noughts.core.time_control import TimeControl
from noughts.experiments import venues
from noughts.experiments.pairs import Pairs, Sprt
from noughts.experiments.result import Match, score_of_pair
from noughts.loading import files
from noughts.loading.bots import BotConfig, BotLike, config_for
from noughts.loading.variants import Setup
from noughts.runners.bundle import bundle_for
from noughts.runners.seeding import while_loading

if TYPE_CHECKING:
    from noughts.tournaments.game_log import GameLog

Side = BotLike | BotConfig
EVERY = 5  # seconds between reports on a sequential test


@dataclass(frozen=True)
class Conditions:
    setup: Setup
    games: int  # the most that may be played
    seconds: float | None = None
    control: TimeControl | None = None
    seed: int = 0
    openings: bool = False
    test: Sprt | None = None
    jobs: int | None = None
    scheduler: str | None = None


class Series:
    """One run of a match. Its result does not depend on the order in which games end."""

    def __init__(self, terms: Conditions, first: Side, second: Side) -> None:
        self._terms, self._given = terms, (first, second)
        with while_loading(terms.seed):
            self._configs = one, other = config_for(first), config_for(second)
        names = one.name, f"{other.name} (2)" if other.name == one.name else other.name
        can_open = all(bundle_for(bot).takes_positions for bot in self._given if files.locate(bot))
        openings, lacks = terms.openings and can_open, terms.openings and not can_open
        self.match = Match(terms.setup.spec, names, [], openings, terms.test, lacks)
        self._ended: dict[int, Game] = {}  # by number, until the games before them have ended
        self._pairs, self._seen = Pairs(), set[object]()

    def run(self, on_progress: Progress | None, out: Path | None = None) -> Match:
        if out is None:
            return self._play(on_progress, None)
        from noughts.experiments import folder  # slow to import

        terms = self._terms
        identity = {
            "variant": [terms.setup.spec, terms.setup.start],
            "bots": [*self.match.bots],
            "code": [*map(folder.digest_of_code, self._given)],
            "seconds": terms.seconds,
            "clock": str(terms.control or ""),
            "seed": terms.seed,
            "openings": self.match.openings,
        }
        with folder.opened(out, identity) as log:
            self._ended = folder.earlier_games(log, terms.setup)
            self._play(on_progress, log)
            folder.write_lost_games(self.match, out)
        return self.match

    def _play(self, on_progress: Progress | None, log: "GameLog | None") -> Match:
        match, show_evidence = self.match, throttled(self._show_evidence, EVERY)
        if self._count_in_order():
            return match
        with closing(self._results()) as results:
            for number, result in results:
                if result.fault:
                    result.fault.raise_if_refusal()
                names = [*match.bots][:: -1 if number % 2 else 1]
                self._ended[number] = game = result.as_game(self._terms.setup, names)
                if log:
                    log.add(game.as_dict() | {"number": number})
                if self._count_in_order():
                    break
                show_evidence()
                if on_progress:
                    on_progress(len(match.games), self._terms.games)
        if on_progress:
            on_progress(len(match.games), len(match.games))
        return match

    def _count_in_order(self) -> bool:
        """Add the games that are next in order to the match. Return whether it is complete."""
        games, test = self.match.games, self._terms.test
        while (number := len(games)) < self._terms.games and number in self._ended:
            games.append(game := self._ended.pop(number))
            game.played_by = self._configs[:: -1 if number % 2 else 1]
            if (
                test
                and number % 2
                and (score := score_of_pair(games[-2], game, self._seen)) is not None
            ):
                self._pairs = self._pairs.add(score)
                if test.verdict(self._pairs) != "undecided":
                    return True
        return len(games) == self._terms.games

    def _show_evidence(self) -> None:
        if (test := self._terms.test) and len(self.match.games) > 2:
            say(f"After {len(self.match.games):,} games: {test.progress(self._pairs)}")

    def _results(self) -> venues.Results:
        terms, plans = self._terms, self._plans()
        if not (terms.jobs or terms.scheduler):
            return venues.here(terms.setup.opening, self._configs, plans)
        named = zip(map(bundle_for, self._given), self.match.bots, strict=True)
        bundles = [replace(bundle, name=name) for bundle, name in named]
        return venues.in_parallel(terms.setup.opening, bundles, plans, terms.jobs, terms.scheduler)

    def _plans(self) -> venues.Plans:
        terms, seed = self._terms, self._terms.seed
        starts = (
            endless_openings(terms.setup.opening, seed)
            if self.match.openings
            else repeat(list[str]())
        )
        for number in range(terms.games):
            if number % 2 == 0:
                moves = next(starts)
            if number >= len(self.match.games) and number not in self._ended:
                seeds = [f"{seed}/{number}/{player}" for player in (1, 2)]
                luck = f"{seed}/{number // 2}"
                yield number, GamePlan(moves, terms.seconds, terms.control, luck, seeds)
