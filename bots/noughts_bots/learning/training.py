"""`noughts train`: rounds of self-play and fitting, with a test now and then."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from threading import Event
from time import perf_counter
from typing import Any, TypeVar

import noughts
from noughts import State, optional
from noughts_bots.compiled.game import CompiledGame
from noughts_bots.compiled.weights import Matrix, table_of, weights_of
from noughts_bots.learning import network, trials
from noughts_bots.learning.learner import Learner
from noughts_bots.learning.network import Network

Result = TypeVar("Result")
ROUND = 0.6  # seconds
FITTING, TESTING = 0.4, 0.06  # shares of the time; the rest is self-play
RATE = 0.001  # Adam's at the start, from where it falls to nearly nothing
TESTS = 15  # in a run, but at most a minute and a half apart
BAR = 25  # characters


@dataclass(frozen=True)
class Training:
    """The result of training a network, over all its runs."""

    variant: str
    path: Path
    minutes: float
    games: int
    curve: list[float]  # at each test, the best network's share of the points against rollouts

    def __str__(self) -> str:
        return (
            f"{self.path} holds the best network for {self.variant}, after {self.minutes:.1f} "
            f"minutes and {self.games:,} games. Play it as engine:network={self.path}"
        )

    def _repr_mimebundle_(self, **options: object) -> Any:
        scores = {"best network": [100 * score for score in self.curve]}
        chart = noughts.plot(scores, "Score against rollouts, in %", "test")
        return chart._repr_mimebundle_(**options)


def train(
    opening: State,
    variant: str,
    path: Path,
    seconds: float,
    seed: Any,
    cores: int,
    say: Callable[[str], None],
    save: Callable[[bytes], None],
) -> Training:
    if earlier := network.read(path) if path.exists() and path.stat().st_size else None:
        network.require_fit(earlier, opening, path)
        say(f"Going on from {path}, which has had {earlier.minutes:.1f} minutes.")
    record = earlier or Network(variant, network.digest(opening), b"")
    run = _Run(
        CompiledGame(optional.kernels(opening)), record, Random(f"{seed} {record.games}"), cores
    )
    say(
        f"Training on {cores} core{'s' * (cores > 1)}. Ctrl-C stops it, and keeps the best network."
    )
    say("minutes      games   error  against the best  against ten times as many rollouts")

    def test(length: float) -> None:
        row = run.test(length)
        save(run.record.packed())
        say(row)

    span, is_last = min(max(seconds / TESTS, 6), 90), False
    try:
        while not is_last:
            run.learn(min(span, seconds - run.seconds), seconds)
            is_last = run.seconds > seconds - span / 2
            test(span * TESTING * (3 if is_last else 1))
    except KeyboardInterrupt:
        say("Stopping, after one more test.")
        test(2)
    done = run.record
    return Training(variant, path, done.minutes, done.games, list(done.curve))


class _Run:
    def __init__(self, game: CompiledGame, record: Network, rng: Random, cores: int) -> None:
        self.record, self._game, self._rng, self._cores = record, game, rng, cores
        self._best = weights_of(game, record.weights) if record.weights else None
        self._learner = learner = Learner(game, self._best, record.games, rng)
        self._scores: list[float] = []  # the best network's, against rollouts
        # Each is run once off the clock, to compile it.
        table = table_of(game, learner.quantised())
        learner.remember([learner.play(table, rng)])
        self._error = learner.learn(0, rng)
        trials.pair_of_games(game, table, None, rng)
        self._began, self._minutes_before = perf_counter(), record.minutes

    @property
    def seconds(self) -> float:
        return perf_counter() - self._began

    def _on_every_core(self, work: Callable[[Random], Result], seconds: float) -> list[Result]:
        """Repeat `work` on every core for `seconds`, and at least once. Return the results."""
        deadline, stopped = perf_counter() + seconds, Event()

        def repeat(rng: Random) -> list[Result]:
            results = [work(rng)]
            while perf_counter() < deadline and not stopped.is_set():
                results.append(work(rng))
            return results

        rngs = [Random(self._rng.random()) for _ in range(self._cores)]
        with ThreadPoolExecutor(self._cores) as threads:
            try:
                others = threads.map(repeat, rngs[1:])
                return [result for results in (repeat(rngs[0]), *others) for result in results]
            finally:
                stopped.set()

    def learn(self, seconds: float, of: float) -> None:
        learner, until = self._learner, self.seconds + seconds * (1 - TESTING)
        while self.seconds < until:
            table = table_of(self._game, learner.quantised())
            games = self._on_every_core(partial(learner.play, table), ROUND * (1 - FITTING))
            learner.remember(games)
            rate = RATE * max(0.02, 1 - self.seconds / of)
            if self._minutes_before:  # a trained network must not be fitted to a few new games
                rate *= min(0.5, self.seconds / 60 / self._minutes_before * 5)
            self._error = fmean(self._on_every_core(partial(learner.learn, rate), ROUND * FITTING))

    def test(self, seconds: float) -> str:
        """Keep the latest network if it beats the best so far, and return a row of the table."""
        latest, verdict = self._learner.quantised(), "the first"
        if self._best is not None:
            score = fmean(self._match(latest, self._best, seconds * 0.6))
            verdict = f"{score:.0%}, {'kept' if score >= 0.5 else 'dropped'}"
        if self._best is None or score >= 0.5:
            self._best, self._scores = latest, []
        self._scores += self._match(self._best, None, seconds * 0.4)
        score, minutes = fmean(self._scores), self._minutes_before + self.seconds / 60
        self.record = replace(
            self.record,
            weights=self._best.astype("<i2").tobytes(),
            minutes=round(minutes, 2),
            games=self._learner.games,
            curve=(*self.record.curve, round(score, 3)),
        )
        facts = f"{minutes:7.1f} {self.record.games:10,} {self._error:7.3f}  {verdict:16}"
        return f"{facts}  {score:4.0%} {'#' * round(BAR * score)}"

    def _match(self, ours: Matrix, theirs: Matrix | None, seconds: float) -> list[float]:
        game = self._game
        tables = table_of(game, ours), None if theirs is None else table_of(game, theirs)
        return self._on_every_core(partial(trials.pair_of_games, game, *tables), seconds)
