"""Asks a bot for its move in each position of a check, within a time for the whole."""

import random
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from noughts.arena.game_loop import first_turn
from noughts.core.optional import chances
from noughts.explain.own_rules import Breach
from noughts.judge.positions.test_set import TestPosition, TestSet
from noughts.judge.probes import Probe
from noughts.judge.session import Session
from noughts.runners.faults import Fault
from noughts.runners.runner import Clock, Position, Runner
from noughts.search.call_log import CallLog
from noughts.search.trace import Trace
from noughts.system.stopwatch import job_time

TRACING = 30.0
SLOW_TO_MAKE = 0.005  # seconds
CONFIRMATIONS = 3


@dataclass
class Answer:
    position: TestPosition
    move: str | None
    fault: Fault | None
    seconds: float

    @property
    def wrong(self) -> bool:
        """A legal move that gives up the result."""
        return bool(self.move and self.position.solvable and self.move not in self.position.right)

    @property
    def is_costly(self) -> bool:
        """A fault that would take too long to meet in position after position."""
        fault = self.fault
        return bool(fault and (fault.loading or fault.flood or fault.kind == "time"))

    def fails(self, judged: bool) -> bool:
        return bool(self.fault) or (judged and self.wrong)


class Quiz:
    def __init__(self, session: Session) -> None:
        self.session, self.opening, self.seed = session, session.opening, session.seed
        self.clock, self.limit = session.clock.seconds or 0, session.clock.limit
        self._slow_to_make = False
        self._confirmed = 0  # failures of a reused bot that a new one has repeated
        self._quick: float | None = None  # a shorter clock to try first
        self.has_own_board = False
        self.timed_out = False  # with no clock, in a position that is just too large for it
        self.broken_off = False  # by a costly fault

    def try_out(self) -> None:
        """Raise the `Fault` of a bot that cannot be loaded and prepared."""
        position = first_turn(self.opening)
        runner = self.session.runner(position.state.player)
        runner.seed(str(self.seed))
        runner.prepare(position)
        self.takes_turn = runner.takes_turn

    def _runner(self, position: Position, fresh: bool, records: bool = False) -> Runner:
        """Return a runner, seeded for this position. With `fresh`, its code is loaded anew."""
        runner = self.session.runner(position.state.player, records)
        if fresh or not runner.loaded:
            self.session.load(runner)
        runner.seed(f"{self.seed} {position.moves}")
        return runner

    def _probe(self, position: Position, clock: Clock, fresh: bool = True) -> Probe:
        runner = self._runner(position, fresh, records=True)
        return Probe(self.session, self.opening, position.moves, clock, runner)

    def ask(
        self,
        position: TestPosition,
        fresh: bool = False,
        clock: float | None = None,
        reuse: bool = False,
    ) -> Answer:
        """Ask as if this were the bot's first move of a game, or `reuse` the bot last made."""
        try:
            runner = self._runner(position, fresh)
            if not (reuse and runner.prepared):
                began = job_time()
                runner.prepare(position)
                self._slow_to_make = job_time() - began > SLOW_TO_MAKE
            reply = runner.move(position, self.session.clock._replace(seconds=clock or self.clock))
        except Fault as fault:
            self.session.was_killed |= fault.killed
            return Answer(position, None, fault, fault.seconds)
        return Answer(position, position.state.notation(reply.move), None, reply.seconds)

    def _ask_cheaply(
        self, position: TestPosition, judged: bool, clock: float | None = None
    ) -> Answer:
        """Ask a bot again without making it anew. A failure is confirmed with a new bot."""
        if not self._slow_to_make:
            return self.ask(position, clock=clock)
        answer = self.ask(position, clock=clock, reuse=True)
        if answer.fails(judged) and self._confirmed < CONFIRMATIONS and not answer.is_costly:
            answer = self.ask(position, clock=clock)
            self._confirmed += answer.fails(judged) and clock is None
        return answer

    def _answer(self, position: TestPosition, judged: bool, left: int) -> Answer:
        """Ask for a move. A bot that uses its whole clock is first tried with a very short one."""
        if self._quick:
            answer = self._ask_cheaply(position, judged, self._quick)
            if answer.fault and answer.fault.kind != "time":
                self._quick = min(self.clock, 2 * self._quick)
            elif not (judged and answer.wrong):
                return answer
        answer = self._ask_cheaply(position, judged)
        if self.takes_turn and not self._quick and answer.seconds > self.clock / 3 and left > 20:
            self._quick = min(self.clock, 0.004)
        return answer

    def ask_all(
        self, test_set: TestSet, judged: bool, budget: float, is_strict: bool = False
    ) -> list[Answer]:
        """Ask the simplest positions first. Each size gets its share of the time.

        If the budget `is_strict`, a size is left out when one answer would probably overrun it.
        """
        levels = [list(level) for _, level in groupby(test_set.positions, key=lambda q: q.size)]
        answers: list[Answer] = []
        deadline, rng, ended = job_time() + budget, random.Random(self.seed), 0
        for number, level in enumerate(levels):
            now = job_time()
            slowest = max((answer.seconds for answer in answers), default=0)
            if is_strict and answers and now + slowest * level[0].size / 2 > deadline:
                break
            share = now + (deadline - now) / min(3, len(levels) - number)
            for position in rng.sample(level, len(level)):
                left = len(test_set.positions) - len(answers)
                answer = self._answer(position, judged, left)
                if test_set.whole and self._is_merely_slow(answer, answers):
                    self.timed_out = True
                    return answers
                answers.append(answer)
                if on_progress := self.session.on_progress:
                    on_progress(len(answers), len(test_set.positions))
                if answer.fault:
                    ended += answer.fault.fatal or answer.seconds > 0.8 * self.clock
                    if answer.is_costly or ended > 2:
                        self.broken_off = True
                        return answers
                if job_time() > share:
                    break
        if self._quick and self._quick < self.clock:  # and does it keep to its whole clock?
            last = self.ask(test_set.positions[-1])
            if last.fault:
                answers.append(last)
        return answers

    def _is_merely_slow(self, answer: Answer, earlier: list[Answer]) -> bool:
        """Whether a bot that was set no clock ran out of time just as a full search would.

        That takes as long as the searches after each move together, which an endless loop does not.
        """
        fault, position = answer.fault, answer.position
        if (
            self.session.terms.is_timed
            or self.takes_turn
            or not fault
            or fault.kind != "time"
            or fault.loading
        ):
            return False
        smaller = [one.seconds for one in earlier if one.position.size == position.size - 1]
        afters = map(position.state.play, position.state.legal_moves)
        branches = sum(len(chances(after)) or 1 for after in afters)
        return max(smaller, default=0) * branches > self.limit / 2

    def trace(
        self, position: TestPosition, plain: bool = True, calls: bool = False, again: bool = False
    ) -> Trace | None:
        """What a fresh run of the bot does in a position; `plain` leaves out its marks.

        Following its `calls` is slow, but shows its values, and a board of its own.
        `again` uses another seed, and lets any random generator of the bot's own run on.
        """
        if self.session.bundle.is_outside:
            return None
        clock = min(self.clock, 0.3) if self._quick else None
        try:
            probe = self._probe(position, Clock(clock, TRACING), fresh=not again)
            probe = probe._replace(salt="again" if again else "")
            return probe.trace(not plain, calls or self.has_own_board)
        except Fault as fault:
            self.session.was_killed |= fault.killed
            return None

    def log_calls(self, position: TestPosition, seconds: float, most: int) -> CallLog | None:
        clock = Clock(min(self.clock, 0.3) if self._quick else self.clock, seconds)
        with suppress(Fault):
            return self._probe(position, clock).log_calls(most)
        return None

    def broken_rules(self) -> list[Breach]:
        with suppress(Fault):
            return self._probe(
                Position(self.opening), Clock(limit=TRACING), fresh=False
            ).broken_rules()
        return []

    def borrows(self, position: TestPosition) -> bool:
        with suppress(Fault):
            return self._probe(position, self.session.clock).borrows()
        return False
