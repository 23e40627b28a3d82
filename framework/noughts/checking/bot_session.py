"""A bot sits the exam: in its own processes, within a time for the whole."""

import random
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import groupby

from noughts.arena.trace import Trace
from noughts.checking.positions import Exam, Question
from noughts.core.progress import Progress
from noughts.core.state import State
from noughts.runners.bundle import BotBundle, pickled
from noughts.runners.faults import Fault
from noughts.runners.process import BotProcess
from noughts.tracing import transport

CLOCK = 1.0  # what a bot is told that it has, when the check is given no `seconds`
PATIENCE = 10.0  # and what it is then allowed
TRACING = 30.0


@dataclass
class Answer:
    question: Question
    move: str | None
    fault: Fault | None
    seconds: float

    @property
    def wrong(self) -> bool:
        """A legal move that gives up the result."""
        return bool(self.move and self.question.solvable and self.move not in self.question.right)


class Sitting(ExitStack):
    def __init__(
        self, bundle: BotBundle, opening: State, seconds: float | None, seed: int, memory: int
    ) -> None:
        super().__init__()
        self.clock, self.limit, self.seed = seconds or CLOCK, seconds or PATIENCE, seed
        start = pickled(opening, "The variant")
        # A run of the bot only ever plays one side, as in a game; what it remembers may assume so.
        self._sides = {p: self.enter_context(BotProcess(bundle, start, memory)) for p in (1, 2)}
        self._quick: float | None = None  # a shorter clock to try first
        self.broken_off = False  # by a fault that would cost too much to meet again
        self._is_installed = bundle.installed

    def load(self, player: int) -> None:
        self.takes_turn = self._sides[player].load(str(self.seed))["takes_turn"]

    def _bot(self, question: Question, fresh: bool) -> BotProcess:
        if fresh or not self.is_well(question):
            self.load(question.state.player)
        return self._sides[question.state.player]

    def is_well(self, question: Question) -> bool:
        """Whether the process for this side has not had to be ended."""
        return self._sides[question.state.player].alive

    def ask(self, question: Question, fresh: bool = False, clock: float | None = None) -> Answer:
        seed = f"{self.seed} {question.moves}"
        try:
            bot = self._bot(question, fresh)
            reply = bot.ask("position", self.limit, question.moves, clock or self.clock, seed)
        except Fault as fault:
            return Answer(question, None, fault, fault.seconds)
        return Answer(question, reply["move"], None, reply["seconds"])

    def _answer(self, question: Question, judged: bool, left: int) -> Answer:
        """A bot that uses all the time that it has gets a moment first, and more if need be."""
        if self._quick:
            answer = self.ask(question, clock=self._quick)
            if answer.fault and answer.fault.kind != "time":
                self._quick = min(self.clock, 2 * self._quick)
            elif not (judged and answer.wrong):
                return answer
        answer = self.ask(question)
        if self.takes_turn and not self._quick and answer.seconds > self.clock / 3 and left > 20:
            self._quick = min(self.clock, 0.004)
        return answer

    def sit(
        self, exam: Exam, judged: bool, budget: float, on_progress: Progress | None
    ) -> list[Answer]:
        """Ask the simplest positions first. Each size gets its share of the time."""
        levels = [list(level) for _, level in groupby(exam.questions, key=lambda q: q.size)]
        answers: list[Answer] = []
        deadline, rng, ended = time.monotonic() + budget, random.Random(self.seed), 0
        for number, level in enumerate(levels):
            now = time.monotonic()
            share = now + (deadline - now) / min(3, len(levels) - number)
            for question in rng.sample(level, len(level)):
                left = len(exam.questions) - len(answers)
                answers.append(answer := self._answer(question, judged, left))
                if on_progress:
                    on_progress(len(answers), len(exam.questions))
                if answer.fault:
                    ended += not self.is_well(question) or answer.seconds > 0.8 * self.clock
                    costly = answer.fault.flood or answer.fault.loading
                    if answer.fault.kind == "time" or costly or ended > 2:
                        self.broken_off = True
                        return answers
                if time.monotonic() > share:
                    break
        if self._quick and self._quick < self.clock:  # and does it keep to its whole clock?
            last = self.ask(exam.questions[-1])
            if last.fault:
                answers.append(last)
        return answers

    def trace(self, question: Question, plain: bool = True) -> Trace | None:
        """What a fresh run of the bot does in a position; `plain` goes by what it reads alone."""
        clock = min(self.clock, 0.3) if self._quick else None
        with suppress(Fault):
            bot = self._bot(question, fresh=True)
            seed = f"{self.seed} {question.moves}"
            data = bot.ask("trace", TRACING + 20, question.moves, clock, seed, plain, TRACING)
            return transport.unpack(data, question.state)
        return None

    def borrows(self, question: Question) -> bool:
        """Whether a built-in bot or the solver does the work for somebody's bot."""
        with suppress(Fault):
            if not self._is_installed:
                bot = self._bot(question, fresh=True)
                return bool(bot.ask("borrows", self.limit, question.moves, self.clock)["borrows"])
        return False
