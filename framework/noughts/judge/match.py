"""The check `match`: a bot's score against an opponent."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Annotated

from noughts.arena.game_loop import GameLoop, GameResult
from noughts.arena.openings import NO_OPENINGS, openings
from noughts.core.errors import NoughtsError, SetupError
from noughts.core.state import mover
from noughts.core.time_control import TimeControl
from noughts.core.walks import along
from noughts.core.wording import counted
from noughts.judge.check import Check
from noughts.judge.own_work import borrowed_by
from noughts.judge.probes import Probe
from noughts.judge.report import Finding, Report
from noughts.judge.session import Session, Terms
from noughts.plugins.built_in import RULE_BASED
from noughts.runners.bundle import BotBundle, bundle_for
from noughts.runners.faults import Fault
from noughts.runners.runner import COMPILING, Clock

MOST_TIMEOUTS = 2  # after which the other games count as lost
WATCHED_MOVES = 8


@dataclass(frozen=True)
class Match(Check):
    """A bot that takes a share of the points in some games against an opponent."""

    opponent: Annotated[str, "path"] = RULE_BASED
    games: int = 20
    score: float = 0.5  # the share of the points that passes
    own_work: bool = True  # the bot may not hand its moves to a built-in bot
    clock: str = ""  # for the whole game, as "60+1"

    is_a_match = judges_a_program = True
    needs_python = False

    def __post_init__(self) -> None:
        is_a_share = isinstance(self.score, Real) and 0 <= self.score <= 1
        if not (1 <= self.games <= 10_000 and is_a_share):
            raise NoughtsError("A match needs games from 1 to 10,000, and a score from 0 to 1.")
        TimeControl.read(self.clock)

    @cached_property
    def _rival(self) -> BotBundle:
        return bundle_for(self.opponent)

    def require_suitable(self, terms: Terms) -> None:
        _ = self._rival

    def try_out(self, terms: Terms) -> None:
        """Let the opponent play itself, before anybody's mark rests on it."""
        with Session(self._rival, terms) as session:
            if fault := self._game(session, 1, [], 0).fault:
                raise self._blame(fault)
            for skip in (skip for skip in session.skipped() if skip.matters):
                raise SetupError(f"The opponent is at fault, in {skip.sentence}")

    def run(self, session: Session) -> Report:
        results: list[tuple[int, GameResult]] = []
        starts = openings(session.opening, (self.games + 1) // 2, session.seed)
        starts = starts if self._has_openings(session) else [[]]
        for number in range(self.games):
            me = 1 + number % 2
            result = self._game(session, me, starts[number // 2 % len(starts)], number)
            results.append((me, result))
            if self.own_work and number < 2 and _borrows(session, me, result.moves):
                scope = f"in a match with {self._rival.name}"
                return session.report(scope, borrowed_by(session.name))
            if sum(bool(r.fault and r.fault.kind == "time") for _, r in results) == MOST_TIMEOUTS:
                break
        return self._report(session, results)

    def _has_openings(self, session: Session) -> bool:
        return session.bundle.takes_positions and self._rival.takes_positions

    def _game(self, session: Session, me: int, start: list[str], number: int) -> GameResult:
        """If no time is set, the opponent has no clock. It then plays alike on any machine."""
        control = TimeControl.read(self.clock) or session.terms.control
        clocks = {me: session.clock, 3 - me: Clock(None, COMPILING)}
        if control or session.terms.seconds:
            clocks = dict.fromkeys(clocks, Clock.strict(session.terms.seconds))
        with session.pool.runner(replace(self._rival, name="The opponent")) as rival:
            runners = {me: session.runner(), 3 - me: rival}
            for player, runner in runners.items():
                runner.reset()
                runner.seed(f"{session.seed} {number} {player}")
            loop = GameLoop(session.opening, start, control)
            result = loop.run(runners, clocks, f"{session.seed}/{number // 2}")
        if result.fault and result.winner == me:
            raise self._blame(result.fault)
        session.was_killed |= bool(result.fault and result.fault.killed)
        return result

    def _blame(self, fault: Fault) -> SetupError:
        return SetupError(f"The opponent, {self._rival.name}, is at fault. {fault.sentence('It')}")

    def _report(self, session: Session, results: list[tuple[int, GameResult]]) -> Report:
        points = sum({me: 1, None: 0.5}.get(result.winner, 0) for me, result in results)
        score = points / self.games
        scope = f"{counted(self.games, 'game')} against {self._rival.name}"
        scope += "" if self._has_openings(session) else f", {NO_OPENINGS}"
        report = session.report(f"with a score of {score:.0%} in {scope}")
        faults = [result.fault for _, result in results if result.fault]
        finding = session.finding_of(faults[0]) if faults else Finding("")
        if faults:
            finding.message = f"It forfeited {counted(len(faults), 'game')}: {finding.message}"
        if score < self.score:
            verdict = f"{session.name} scores {score:.0%} in {scope}, and needs {self.score:.0%}."
            finding.message = f"{verdict} {finding.message}".rstrip()
            report.findings, report.accuracy = [finding], score / self.score
        elif faults:
            report.findings = [replace(finding, advice=True)]
        report.is_measured = not faults
        return report


def _borrows(session: Session, me: int, moves: list[str]) -> bool:
    own = [n for n, state in enumerate(along(session.opening, moves)) if mover(state) == me]
    with suppress(Fault):
        spread = own[:: 1 + len(own) // WATCHED_MOVES]
        return any(
            Probe(session, session.opening, moves[:n], session.clock).borrows() for n in spread
        )
    return False
