"""An exercise: a check that is written as a function, which calls the answer and praises it."""

from collections.abc import Callable
from math import inf
from typing import ClassVar

from noughts.judge.attempt import Attempt, NotYet
from noughts.judge.check import Check
from noughts.judge.report import Finding, Report
from noughts.judge.session import Session
from noughts.loading.bots import BotConfig
from noughts.runners.seeding import GlobalGenerators

SECONDS = 600  # in all. `Attempt` has a limit for each call of the answer.
Trial = Callable[[Attempt], str]


class Exercise(Check):
    judges_a_bot = gives_partial_credit = False
    trial: ClassVar[Trial]

    def run(self, session: Session) -> Report:
        trial = type(self).trial
        passed, text = session.call(SECONDS if session.terms.is_isolated else inf, _try, trial)
        report = session.report(f"tried as the answer to the exercise {trial.__name__}")
        if passed:
            report.praise = text
        else:
            report.findings = [Finding.of_text(text)]
        return report


def exercise(trial: Trial) -> type[Check]:
    """Return a check made from a function that takes an `Attempt`.

    The function returns its praise, or raises `NotYet`. It must be at the top of its module.
    """
    return type(trial.__name__, (Exercise,), {"trial": trial, "__doc__": trial.__doc__})


def _try(config: BotConfig, trial: Trial) -> tuple[bool, str]:
    try:
        with GlobalGenerators(0).active():  # so that an answer always gets the same verdict
            return True, Attempt(config.source).put_to(trial)
    except NotYet as fault:
        return False, str(fault)
