"""The first wrong call, as a report shows it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from noughts.core.state import State, described
from noughts.runners.faults import file_name

Step = Literal["rules", "leaf", "moves", "call", "backup", "choice"]


@dataclass
class Culprit:
    function: str
    file: str
    line: int
    moves: list[str]  # from the opening to its position
    step: Step
    fault: str  # what is wrong with the call
    question: str  # which leads to the mend
    state: State = field(repr=False)
    source: list[tuple[int, str]] = field(default_factory=list, repr=False)  # numbered lines
    facts: list[tuple[str, str]] = field(default_factory=list, repr=False)  # each with a label
    children: dict[str, str] = field(default_factory=dict, repr=False)  # their values, by move

    @property
    def message(self) -> str:
        return f"{self.fault} {self.question}"

    @property
    def heading(self) -> str:
        where = f"{file_name(self.file)}, line {self.line}"
        return f"The first wrong call is to {self.function} ({where})."

    @property
    def listing(self) -> str:
        """The source, with an arrow at the line."""
        width = len(str(self.source[-1][0])) if self.source else 0
        rows = (f"{'>' if n == self.line else ' '} {n:{width}}  {text}" for n, text in self.source)
        return "\n".join(row.rstrip() for row in rows)

    def __str__(self) -> str:
        labels = [f"{label}:" for label, _ in self.facts]
        width = max(map(len, labels), default=0)
        facts = "\n".join(f"{label + ':':{width}} {text}" for label, text in self.facts)
        parts = self.heading, self.listing, described(self.state), facts, self.message
        return "\n\n".join(filter(None, parts))

    def as_dict(self) -> dict[str, Any]:
        names = "function", "file", "line", "moves", "step", "message"
        return {name: getattr(self, name) for name in names}
