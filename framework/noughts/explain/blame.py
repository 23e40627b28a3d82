"""What the descent finds: the first wrong call, and what is wrong with it."""

from dataclasses import dataclass
from typing import NamedTuple

from noughts.explain.defects import Defect
from noughts.explain.helpers import WrongRule
from noughts.explain.visits import Visit
from noughts.search.call_log import Call


class Site(NamedTuple):
    call: Call
    line: int


@dataclass(frozen=True)
class Blame:
    kind: Defect
    visit: Visit  # the one at fault, or the one that called the helper at fault
    other: Visit | None = None  # the call that it made wrongly, or the one whose value it reused
    helper: Call | None = None
    rule: WrongRule | None = None
    by_estimates: bool = False  # it is wrong by the bot's own evaluation, and not by the solver
    site: Site | None = None  # the place at fault, if the evidence points to one
    cell: str = ""  # the taken cell that it tried

    @property
    def passes_down(self) -> bool:
        """Whether the fault is in how the `other` call was made."""
        return self.kind in (
            Defect.NARROW_WINDOW,
            Defect.WIDE_WINDOW,
            Defect.WRONG_SIDE,
            Defect.BAD_BOARD,
            Defect.SAME_POSITION,
        )

    @property
    def call(self) -> Call:
        if self.site:
            return self.site.call
        caller = self.other.call.caller if self.other and self.passes_down else None
        return self.helper or caller or self.visit.call

    @property
    def wording(self) -> Defect:
        """The kind whose words to use. A call that raised before it had a result is just that."""
        has_no_result = self.kind.step in ("leaf", "moves", "backup") or not self.visit.calls
        is_error = self.call.raised and has_no_result and not (self.passes_down or self.site)
        return Defect.HELPER_RAISED if is_error else self.kind
