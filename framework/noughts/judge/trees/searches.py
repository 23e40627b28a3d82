"""The checks `minimax`, `alpha-beta`, `expectimax` and `depth-limited`."""

from typing import ClassVar

from noughts.judge.check import Check
from noughts.judge.report import Report
from noughts.judge.session import Session
from noughts.judge.trees import algorithms
from noughts.judge.trees.trial import Trial


class Search(Check):
    algorithm: ClassVar[algorithms.Algorithm]

    def run(self, session: Session) -> Report:
        return Trial(self.algorithm, session).run()


class Minimax(Search):
    """A bot that plays a best move, and reads every leaf."""

    algorithm = algorithms.Minimax()


class AlphaBeta(Search):
    """A bot that plays a best move, and reads only what some right alpha-beta would."""

    algorithm = algorithms.AlphaBeta()


class Expectimax(Search):
    """A bot that plays a best move in games with chance, and reads every leaf."""

    algorithm = algorithms.Expectimax()


class DepthLimited(Search):
    """A bot with the option `depth`, which uses `state.evaluate` there and looks no further."""

    algorithm = algorithms.DepthLimited()
