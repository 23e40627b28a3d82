"""What the descent finds: a call, and which kind of thing is wrong with it."""

from dataclasses import dataclass
from enum import Enum, auto

from noughts.explain.helpers import WrongRule
from noughts.explain.visits import Visit
from noughts.search.call_log import Call


class Kind(Enum):
    WRONG_RULE = auto()  # a helper's answer is not the game's
    PAST_THE_END = auto()  # it searches on in a finished game
    BAD_BOARD = auto()  # it passes down a board that no move leads to
    BOARD_LEFT_CHANGED = auto()
    BAD_BOARD_HELPER = auto()  # a helper makes, or takes back, a move wrongly
    TURN_NOT_RESTORED = auto()  # by a helper that takes a move back
    HELPER_RAISED = auto()
    NO_RESULT = auto()  # a helper has no `return`
    SHARED_KEY = auto()  # two positions have one key in a cache
    WRONG_RESULT = auto()  # of a finished game
    WIN_AS_DRAW = auto()
    STOPS_EARLY = auto()
    WRONG_ESTIMATE = auto()  # at the depth limit, where the game gives one
    SCORES_IN_PLACE = auto()  # a move that ends the game gets no call, and a wrong score
    REUSED_BOUND = auto()
    SKIPS_MOVES = auto()
    LEAVES_MOVES_OUT = auto()  # where all must be searched
    SEARCHES_ON = auto()  # where it could cut
    WIDE_WINDOW = auto()
    NARROW_WINDOW = auto()
    NARROW_DEFAULTS = auto()  # of the parameters for the window
    WRONG_SIDE = auto()
    SAME_POSITION = auto()  # it calls itself with no move played
    WRONG_BACKUP = auto()
    WRONG_MEAN = auto()  # where chance moves
    STARTS_AT_ZERO = auto()
    WRONG_CHOICE = auto()
    BOUND_AS_TIE = auto()
    NO_MOVE = auto()
    MOVE_CHANGED = auto()  # the search chose well, and its caller returns something else
    WRONG_CONVERSION = auto()  # or a helper does, that is given the move
    NO_SEARCH = auto()  # it answers without searching
    NOT_A_MOVE = auto()  # from a bot in which no search is seen


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    visit: Visit  # the one at fault, or the one that called the helper at fault
    other: Visit | None = None  # the call that it made wrongly, or the one whose value it reused
    helper: Call | None = None
    rule: WrongRule | None = None
    by_estimates: bool = False  # it is wrong by the bot's own evaluation, and not by the solver

    @property
    def passes_down(self) -> bool:
        """Whether the fault is in how the `other` call was made."""
        return self.kind in (
            Kind.NARROW_WINDOW,
            Kind.WIDE_WINDOW,
            Kind.WRONG_SIDE,
            Kind.BAD_BOARD,
            Kind.SAME_POSITION,
        )

    @property
    def call(self) -> Call:
        caller = self.other.call.caller if self.other and self.passes_down else None
        return self.helper or caller or self.visit.call
