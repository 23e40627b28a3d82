"""The check `manual`, which leaves a part to the teacher."""

from noughts.core.errors import NoughtsError
from noughts.judge.check import Check
from noughts.judge.report import Report
from noughts.judge.session import Session


class Manual(Check):
    """Work that the teacher marks, such as a report."""

    def load(self, session: Session) -> None:
        """A manual part has no function."""

    def run(self, session: Session) -> Report:
        raise NoughtsError("A manual part is marked by the teacher, so there is nothing to check.")
