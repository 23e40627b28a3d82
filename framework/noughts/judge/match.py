"""A bot's score against an opponent."""

from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real

from noughts.arena.game_loop import GameLoop, GameResult
from noughts.arena.openings import openings
from noughts.core.errors import NoughtsError, SetupError
from noughts.core.state import mover
from noughts.core.walks import along
from noughts.core.wording import counted
from noughts.judge.positions.bot_session import CLOCK, PATIENCE, borrows
from noughts.judge.report import Finding, Report
from noughts.judge.session import PartSession
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.runner import COMPILING, Clock, Position

MOST_TIMEOUTS = 2  # after which the other games count as lost
WATCHED_MOVES = 8


@dataclass(frozen=True)
class Match:
    opponent: BotBundle
    games: int
    score: float  # the share of the points that passes

    def __post_init__(self) -> None:
        if not (
            1 <= self.games <= 10_000 and isinstance(self.score, Real) and 0 <= self.score <= 1
        ):
            raise NoughtsError("A match needs games from 1 to 10,000, and a score from 0 to 1.")

    def check(self, session: PartSession, seconds: float | None) -> Report:
        results: list[tuple[int, GameResult]] = []
        starts = openings(session.pool.opening, (self.games + 1) // 2, session.seed)
        for number in range(self.games):
            me = 1 + number % 2
            result = self._game(session, me, starts[number // 2 % len(starts)], number, seconds)
            results.append((me, result))
            if number < 2 and _borrows(session, me, result.moves):
                return session.report(f"in a match with {self.opponent.name}", session.borrowed)
            if sum(bool(r.fault and r.fault.kind == "time") for _, r in results) == MOST_TIMEOUTS:
                break
        return self._report(session, results)

    def _game(
        self, session: PartSession, me: int, start: list[str], number: int, seconds: float | None
    ) -> GameResult:
        """With no `seconds` the opponent has no clock, so it plays alike on any machine."""
        own, other = Clock(CLOCK, PATIENCE), Clock(None, COMPILING)
        clocks = {me: own, 3 - me: other} if seconds is None else Clock.strict(seconds)
        with session.pool.runner(replace(self.opponent, name="The opponent")) as rival:
            runners = {me: session.runner, 3 - me: rival}
            for player, runner in runners.items():
                runner.reset()
                runner.seed(f"{session.seed} {number} {player}")
            loop = GameLoop(session.pool.opening, start)
            result = loop.run(runners, clocks, f"{session.seed}/{number // 2}")
        if result.fault and result.winner == me:
            raise SetupError(result.fault.sentence(f"The opponent, {self.opponent.name},"))
        session.was_killed |= bool(result.fault and result.fault.killed)
        return result

    def _report(self, session: PartSession, results: list[tuple[int, GameResult]]) -> Report:
        points = sum({me: 1, None: 0.5}.get(result.winner, 0) for me, result in results)
        score = points / self.games
        scope = f"{counted(self.games, 'game')} against {self.opponent.name}"
        report = session.report(f"with a score of {score:.0%} in {scope}")
        if score < self.score:
            message = f"{session.name} scores {score:.0%} in {scope}, and needs {self.score:.0%}."
            report.findings, report.accuracy = [Finding(message)], score / self.score
        if fault := next((result.fault for _, result in results if result.fault), None):
            report.findings.append(replace(session.finding_of(fault), advice=True))
        report.is_measured = not fault
        return report


def _borrows(session: PartSession, me: int, moves: list[str]) -> bool:
    states = along(session.pool.opening, moves)
    own = [Position(state, moves[:n]) for n, state in enumerate(states) if mover(state) == me]
    with suppress(Fault):
        spread = [] if session.bundle.installed else own[:: 1 + len(own) // WATCHED_MOVES]
        return any(borrows(session.runner, one, Clock(CLOCK, PATIENCE)) for one in spread)
    return False
