"""What a check is, and the terms under which it runs."""

from abc import ABC, abstractmethod
from typing import ClassVar

from noughts.judge.report import Report
from noughts.judge.session import Session, Terms


class Check(ABC):
    """Judges one function of a learner's. A plugin offers its checks through `noughts_checks()`.

    The parameters of a check's class are its settings, and each needs a default. A rubric's part
    may set them. To refuse a setting, raise `NoughtsError` when the check is made.
    """

    judges_a_bot: ClassVar[bool] = True  # if not, the function may have any parameters
    gives_partial_credit: ClassVar[bool] = True
    is_a_match: ClassVar[bool] = False  # so the best of a student's versions might be a lucky one
    judges_a_program: ClassVar[bool] = False  # so a bot's file must load without any error
    needs_python: ClassVar[bool] = True  # so a bot in another language gets no verdict

    def require_suitable(self, terms: Terms) -> None:  # noqa: B027
        """Raise `NoughtsError` if the check cannot judge this game. A rubric is then refused."""

    def try_out(self, terms: Terms) -> None:  # noqa: B027
        """Raise `NoughtsError` if a file of the teacher's is broken. Grading calls this first."""

    def load(self, session: Session) -> None:
        """Run the learner's code, before `run` begins."""
        session.load()

    @abstractmethod
    def run(self, session: Session) -> Report:
        """Return the verdict. If the learner's code goes wrong in a call, that is the verdict."""
