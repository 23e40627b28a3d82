"""What `verify` says of an answer."""

from dataclasses import dataclass

from noughts.core.state import State
from noughts.core.wording import printable


@dataclass(frozen=True)
class Verdict:
    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return printable(f"{'✓ Right.' if self.passed else '✗ Not yet.'} {self.message}")


class NotYet(BaseException):
    """What is still wrong with an answer, and the positions that show it.

    It passes through `except Exception`, so that a match does not take it for a bot's forfeit.
    """

    def __init__(self, fault: str, *states: State) -> None:
        super().__init__("\n\n".join([fault, *map(str, states)]))
