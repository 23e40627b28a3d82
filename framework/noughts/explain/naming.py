"""Names the mistake behind a wrong call, where the recorded calls hold evidence for that name."""

from collections.abc import Callable

from noughts.explain.blame import Blame
from noughts.explain.defects import Defect
from noughts.explain.descent import Descent
from noughts.explain.visits import Visit
from noughts.search.own_boards import marks_of
from noughts.search.values import sign

SCORES_FOR_THE_MOVER = (
    "It plays as if every won game were lost, its own wins too. In a finished game, who is"
    " state.player? Whose result does the rest of your search expect?"
)
MAX_AND_MIN = (
    "It plays as if somebody below the root chose what is worst for themselves. On whose turns"
    " do you take the highest value, and on whose the lowest?"
)


class Evidence:
    """What all the recorded runs of a bot have in common."""

    def __init__(self, descent: Descent) -> None:
        self._descent, self._scale = descent, descent.scale
        finished = [visit for visit in descent.visits if visit.moves and visit.state.is_over]
        self._wins = [visit for visit in finished if visit.state.winner and visit.value is not None]
        self._choosers = [run.chooser for run in descent.runs if run.chooser]

    def mistake(self, blame: Blame, reads_results: bool) -> str | None:
        """Return the mistake's name. `reads_results` is whether the bot ever asks who has won."""
        match blame.kind:
            case Defect.BOUND_AS_TIE:
                return "bound-as-tie"
            case Defect.REUSED_BOUND:
                return "cache-without-bounds"
            case Defect.STARTS_AT_ZERO:
                return "best-starts-at-zero"
            case Defect.NARROW_WINDOW if self._negates_without_swapping():
                return "window-not-swapped"
            case Defect.WIN_AS_DRAW | Defect.WRONG_RULE if self._draws_full_boards():
                return "draw-before-win"
            case Defect.WIN_AS_DRAW if not reads_results:
                return "draw-before-win"
            case Defect.NO_MOVE if self._chooses_only_above(-1):
                return "no-move-when-lost"
            case Defect.NO_MOVE | Defect.WRONG_CHOICE if self._chooses_only_above(0):
                return "best-starts-at-zero"
            case (
                Defect.WRONG_RESULT | Defect.WRONG_SIDE | Defect.WRONG_BACKUP | Defect.WRONG_CHOICE
            ):
                return "wrong-side" if self._plays_for_one_side() else None
        return None

    def hint(self, blame: Blame) -> str:
        """Return a question about a common slip that has no name."""
        if blame.kind is Defect.WRONG_RESULT and all((win.value or 0) < 0 for win in self._wins):
            return SCORES_FOR_THE_MOVER if self._wins else ""
        visit = blame.other or blame.visit
        if blame.kind not in (Defect.WRONG_SIDE, Defect.WRONG_BACKUP):
            return ""
        return MAX_AND_MIN if self._descent.sides.value_taken(visit) == visit.state.opponent else ""

    def _negates_without_swapping(self) -> bool:
        """Return whether every call gets its caller's -β as its own β."""
        betas = [
            (visit.window.beta, child.window.beta)
            for visit in self._descent.visits
            for child in visit.children
            if visit.window and child.window
        ]
        return any(own for own, _ in betas) and all(passed == -own for own, passed in betas)

    def _draws_full_boards(self) -> bool:
        """Return whether the wins that it scores as draws are exactly those that fill the board."""
        drawn = [win for win in self._wins if win.calls or self._scale.value(win) == 0]
        full = [win for win in self._wins if marks_of(win.state) and all(marks_of(win.state))]
        return bool(full) and drawn == full

    def _chooses_only_above(self, start: int) -> bool:
        """Return whether the root chooses a move only where one beats a loss (-1) or a draw (0).

        Elsewhere the bot is left with its default: no move, the first move or the last move.
        """
        above = [one for one in self._choosers if self._best_grade(one) > start]
        stuck = [one for one in self._choosers if self._best_grade(one) <= start]
        defaults = (
            all(one.run.log.played is None for one in stuck),
            all(one.played is one.children[0] for one in stuck),
            all(one.played is one.children[-1] for one in stuck),
        )
        is_right_above = all(
            one.played and self._scale.value(one.played) == self._scale.best(one) for one in above
        )
        return bool(above and stuck) and is_right_above and any(defaults)

    def _best_grade(self, chooser: Visit) -> int:
        return sign(self._scale.grade(self._scale.best(chooser) or 0))

    def _plays_for_one_side(self) -> bool:
        """Return whether both the leaves and the root favour one player, whoever is to move."""
        signs = {sign((w.value or 0) - self._scale.draw) * w.state.utility(1) for w in self._wins}
        if signs not in ({1}, {-1}) or {one.run.me for one in self._choosers} != {1, 2}:
            return False
        return any(all(_plays(best, one) for one in self._choosers) for best in (max, min))


def _plays(best: Callable[[list[float]], float], chooser: Visit) -> bool:
    values = [child.value or 0 for child in chooser.children]
    return chooser.played is not None and chooser.played.value == best(values)
