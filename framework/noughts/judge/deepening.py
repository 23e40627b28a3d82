"""The check `deepening`: a search that goes as deep as its clock allows."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from noughts.core.clock import time_used
from noughts.core.state import State, validate_move
from noughts.judge import real_games
from noughts.judge.check import Check
from noughts.judge.observation import ESTIMATE, Observation, Observer, observe
from noughts.judge.own_work import borrowed_by
from noughts.judge.report import Criterion, Finding, Report
from noughts.judge.session import Session
from noughts.judge.trees.flaws import Algorithm, Case
from noughts.loading.bots import Bot, BotConfig
from noughts.runners.runner import GRACE
from noughts.search.tree_families import EXTRA_TURNS, MANY_SCORES, games_of

CLOCKS = 0.01, 0.06, 0.11, 0.21, 0.5, 1.0  # seconds. The short ones are just over usual margins.
PATIENCE = 3  # seconds, after which a late bot is stopped
MOVES = "abcdef"
TREES = 6  # of each kind


@dataclass(frozen=True)
class Endless(State):
    """A game with no end in sight, in which each depth of search prefers another first move.

    The move `a` is never the best. It only looks so partway through a pass.
    """

    path: str = ""
    winner = None

    @property
    def player(self) -> int:
        return 1 + len(self.path) % 2

    @property
    def legal_moves(self) -> list[str]:
        return list(MOVES if len(self.path) < 60 else "")

    def play(self, move: str) -> Self:
        return type(self)(self.path + validate_move(self, move))

    def evaluate(self, player: int) -> float:
        depth = len(self.path)
        value = (2 * depth + (self.path[:1] == _best_at(depth))) / 200
        return value if player == 1 else -value


def _best_at(depth: int) -> str:
    return MOVES[1 + depth % 5]


class _Timer(Observer):
    """A real clock, which notes the deepest position that the bot evaluates."""

    def __init__(self, seconds: float) -> None:
        super().__init__(0)
        self.depth, self.deadline = 0, time_used() + seconds

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time_used())

    def note(self, what: str, state: Any) -> None:
        if what == ESTIMATE:
            self.depth = max(self.depth, len(state.path))


class _Answer(NamedTuple):
    clock: float
    seen: Observation
    depth: int
    overrun: float


@dataclass(frozen=True)
class Deepening(Check):
    """A bot that goes deeper with more time, answers from a finished pass, and is never late."""

    extra_turns: bool | None = None

    def run(self, session: Session) -> Report:
        scope, name = "tried as iterative deepening", session.name
        if not session.call(PATIENCE, _takes_turn):
            wanted = f"def {name}(state, turn)"
            return session.report(
                scope, Finding(f"{name} has no parameter `turn`, as in {wanted}.")
            )
        answers = []
        for clock in CLOCKS:
            data, depth, overrun = session.call(PATIENCE, _timed, clock)
            answers.append(_Answer(clock, seen := Observation.unpacked(data), depth, overrun))
            if seen.borrows and not session.bundle.installed:
                return session.report(scope, borrowed_by(name))
            if seen.fault and clock > GRACE:  # it need not have a move before its first pass
                return session.report(scope, session.finding_of(seen.fault))
        if not answers[-1].depth:
            return session.report(scope, Finding(f"{name} never asks state.evaluate."))
        findings = {
            "It searches deeper when it has more time": _no_deeper(name, answers),
            "It answers from a finished pass": _unfinished(name, answers),
            "It is never late": _late(name, answers),
            "It plays the right move when it has time to search everything": self._wrong(session),
        }
        criteria = [Criterion(text, found is None) for text, found in findings.items()]
        report = session.report(scope, *filter(None, findings.values()), criteria=criteria)
        return real_games.played_out(session, report)

    def _wrong(self, session: Session) -> Finding | None:
        has_extra_turns = real_games.requires_extra_turns(self.extra_turns, session.opening)
        for family in [MANY_SCORES, *[EXTRA_TURNS] * has_extra_turns]:
            for game in games_of(replace(family, heights=(3,), repeats=TREES), session.seed):
                seen = Observation.unpacked(session.call(PATIENCE, observe, game, {}, 50))
                if flaw := Algorithm().flaw_in_move(Case(game, None), seen):
                    message = f"On this tree, {session.name} {flaw.message}"
                    return Finding(message, state=game, hint=family.hint, right=flaw.right)
        return None


def _takes_turn(config: BotConfig) -> bool:
    return Bot(config).takes_turn


def _timed(config: BotConfig, seconds: float) -> tuple[dict[str, Any], int, float]:
    timer = _Timer(seconds)
    return timer.watch(config, Endless()), timer.depth, time_used() - timer.deadline


def _no_deeper(name: str, answers: list[_Answer]) -> Finding | None:
    first, last = min((one for one in answers if one.depth), key=lambda one: one.depth), answers[-1]
    if last.depth > first.depth:
        return None
    depths = f"{first.depth} in {first.clock:g} s, and {last.depth} in {last.clock:g} s"
    message = f"The depth that {name} reaches is {depths}."
    return Finding(message, hint="Does it begin another pass for as long as there is time?")


def _unfinished(name: str, answers: list[_Answer]) -> Finding | None:
    for clock, seen, depth, _ in answers:
        if depth > 2 and seen.move and seen.move not in map(_best_at, range(depth - 2, depth + 1)):
            message = (
                f"With {clock:g} s, {name} reaches depth {depth} and plays {seen.move}. No "
                f"finished search to a depth from {depth - 2} to {depth} prefers that move."
            )
            return Finding(message, hint="What becomes of a pass that the clock cuts short?")
    return None


def _late(name: str, answers: list[_Answer]) -> Finding | None:
    for clock, _, _, overrun in answers:
        if overrun > GRACE:
            message = f"With {clock:g} s on its clock, {name} takes {clock + overrun:.2f} s."
            return Finding(
                message, "misses-deadline", hint="Does it look at the clock during a pass?"
            )
    return None
