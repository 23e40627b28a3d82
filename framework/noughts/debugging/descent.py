"""From a wrong move, down to the first call that is wrong although all that it called was right."""

from collections.abc import Sequence
from dataclasses import replace

from noughts.debugging import board_faults
from noughts.debugging.helpers import Helpers
from noughts.debugging.moves import move_returned
from noughts.debugging.oracle import Oracle
from noughts.debugging.scale import WIDE, Window, scale_of
from noughts.debugging.sides import Sides, mark_placed
from noughts.debugging.verdicts import Kind, Verdict
from noughts.debugging.visits import Run, Visit, build_visits, name_of


class Descent:
    """All the `runs` tell how the bot is written. Any that goes wrong can be descended."""

    def __init__(self, runs: Sequence[Run]) -> None:
        build_visits(runs)
        self.runs, self.oracle = runs, Oracle(runs)
        self.visits = [visit for run in runs for visit in run.visits]
        legal = [visit for visit in self.visits if visit.moves]
        self.scale = scale_of(runs, list(filter(self.oracle.is_at_horizon, legal)))
        self.sides, self.helpers = Sides(runs, self.scale), Helpers(runs)

    @property
    def sees_a_search(self) -> bool:
        recursive = [visit for visit in self.visits if visit.call.function.is_recursive]
        placed = any(visit.call.moves is not None or visit.call.board for visit in recursive)
        # One that makes its own move is given its parent's position, over and over.
        repeats = any(
            v.ply and sum(c.is_delegate and c.has_returned for c in v.calls) > 1 for v in recursive
        )
        samples = any(
            len(v.calls) > 15 * max(1, len(v.children)) for v in self.visits if v.moves == ()
        )
        return placed and not repeats and not samples

    def first_verdict(self, failures: Sequence[Run]) -> Verdict | None:
        return next(filter(None, map(self.verdict, failures)), None) if self.sees_a_search else None

    def verdict(self, run: Run) -> Verdict | None:
        """None if it plays as a right search of its own depth might."""
        if run.root is None or run.log.played in self.oracle.right_moves(run):
            return None
        verdict = self._of_chooser(run.root, WIDE)
        return verdict and (self._by_rule(verdict) or self._by_error(verdict) or verdict)

    def _of_chooser(self, visit: Visit, window: Window) -> Verdict | None:
        """A call at the root is judged by its move."""
        run, inner = visit.run, visit.delegate
        if inner and all(call.is_delegate for call in visit.calls):
            return self._of_wrapper(visit, inner)
        if found := self._in_children(visit, window):
            return found
        if not visit.children:
            return Verdict(Kind.NO_SEARCH, visit) if visit.call.returned_at else None
        if found := self._by_side(visit):
            return found
        right = self.oracle.right_moves(run)
        if visit.has_returned and {*right} <= {*visit.skipped}:
            return self._by_earlier_visit(visit) or Verdict(Kind.SKIPS_MOVES, visit)
        played = next((child for child in visit.children if child.move == run.log.played), None)
        if played is None:
            return Verdict(Kind.WRONG_CHOICE if run.log.played else Kind.NO_MOVE, visit)
        is_tie = self.scale.value(played) == self.scale.best(visit)
        return Verdict(Kind.BOUND_AS_TIE if is_tie else Kind.WRONG_CHOICE, visit, played)

    def _of_wrapper(self, visit: Visit, inner: Visit) -> Verdict | None:
        run = visit.run
        if inner.has_returned and move_returned(
            run, inner.call, self.runs
        ) in self.oracle.right_moves(run):
            return Verdict(Kind.MOVE_CHANGED, visit, inner)
        alpha, beta = window = self.scale.window(inner) or WIDE
        if (
            inner.call.function.is_recursive
            and not self.scale.grade(alpha) < 0 < self.scale.grade(beta)
            and not self.scale.exact
            and sum(c.is_delegate for c in visit.calls) == 1
        ):
            return Verdict(Kind.NARROW_WINDOW, visit, inner)
        return self._of_chooser(inner, window)

    def _in_children(self, visit: Visit, window: Window) -> Verdict | None:
        if visit.state.is_over and not all(call.is_delegate for call in visit.calls):
            return Verdict(Kind.PAST_THE_END, visit)
        allowed = window  # as narrow as the values so far let it be
        for child in visit.calls:
            if not (child.is_delegate or child.is_one_move_on):
                return board_faults.of_bad_board(visit, child, self.sides)
            if child.is_delegate and self._repeats(child):
                return Verdict(Kind.SAME_POSITION, visit, child)
            if child not in (*visit.children, visit.delegate) and child.has_returned:
                continue
            passed = self.scale.window(child) or (allowed if self._may_prune(child) else WIDE)
            if not self._is_right(child, passed):
                return self._of_value(child, passed)
            if not self._is_right(child, allowed):
                return Verdict(Kind.NARROW_WINDOW, visit, child)
            if child.is_one_move_on:
                allowed = self._narrowed(allowed, visit, self.scale.value(child) or 0)
        return None

    def _repeats(self, visit: Visit) -> bool:
        alike = [name_of(above.call) for above in visit.path if above.moves == visit.moves]
        return alike.count(name_of(visit.call)) > 2

    def _may_prune(self, visit: Visit) -> bool:
        """Whether some number among its arguments could be a bound, by a name that is not known."""
        arguments = visit.call.arguments.items()
        return any(
            (type(v) in (int, float, tuple) and n not in self.sides.flags(visit) and "dep" not in n)
            or v in WIDE
            for n, v in arguments
        )

    def _narrowed(self, window: Window, visit: Visit, value: float) -> Window:
        alpha, beta = window
        is_max = visit.state.player == visit.run.me
        return (max(alpha, value), beta) if is_max else (alpha, min(beta, value))

    def right_value(self, visit: Visit) -> float:
        return self.oracle.value(visit.run, visit.moves or ())

    def _is_right(self, visit: Visit, window: Window) -> bool:
        value = self.scale.value(visit)
        return value is not None and self.scale.agrees(value, self.right_value(visit), window)

    def _of_value(self, visit: Visit, window: Window) -> Verdict | None:
        """For a call whose value is wrong."""
        if found := self._in_children(visit, window):
            return found
        if not visit.call.returned_at:
            return None
        if not visit.calls:
            return self._of_leaf(visit)
        if not visit.children:
            return Verdict(Kind.WRONG_BACKUP, visit)
        if found := self._by_side(visit) or self._by_earlier_visit(visit):
            return found
        if self._scores_in_place(visit):
            return Verdict(Kind.SCORES_IN_PLACE, visit)
        if not self.scale.backs_up(visit, window):
            is_zero = visit.value == 0 and 0 not in (child.value for child in visit.children)
            return Verdict(Kind.STARTS_AT_ZERO if is_zero else Kind.WRONG_BACKUP, visit)
        return Verdict(Kind.SKIPS_MOVES, visit) if visit.skipped else None

    def _scores_in_place(self, visit: Visit) -> bool:
        """Whether it had a winning move, in a search that never calls itself on a won game."""
        wins = any(visit.run.after((*(visit.moves or ()), move)).winner for move in visit.skipped)
        return wins and not any(one.moves and one.state.winner for one in self.visits)

    def _of_leaf(self, visit: Visit) -> Verdict | None:
        if visit.parent and self.sides.is_misdirected(visit, mark_placed):
            return Verdict(Kind.WRONG_SIDE, visit.parent, visit)
        if visit.state.is_over:
            is_draw = visit.state.winner and self.scale.value(visit) == 0
            return Verdict(Kind.WIN_AS_DRAW if is_draw else Kind.WRONG_RESULT, visit)
        earlier = self._earlier(visit, visit.state)
        if earlier is None or earlier.value != visit.value:
            return Verdict(Kind.STOPS_EARLY, visit)
        window = self._window_of(earlier)
        if not self._is_right(earlier, window):
            return self._of_value(earlier, window)
        return Verdict(Kind.REUSED_BOUND, visit, earlier)

    def _earlier(self, visit: Visit, state: object) -> Visit | None:
        """The last search of a position that ended before this visit did."""
        visits = visit.run.visits
        last = visits.index(visit.calls[-1] if visit.calls else visit)
        searched = (
            v
            for v in reversed(visits[:last])
            if v.moves and v.has_returned and (v.children or v.state.is_over)
        )
        return next((one for one in searched if one.state == state and one not in visit.path), None)

    def _window_of(self, visit: Visit) -> Window:
        if (window := self.scale.window(visit)) or not (visit.parent and self._may_prune(visit)):
            return window or WIDE
        window = self._window_of(visit.parent)
        for elder in visit.parent.calls[: visit.parent.calls.index(visit)]:
            window = self._narrowed(window, visit.parent, self.scale.value(elder) or 0)
        return window

    def _by_earlier_visit(self, visit: Visit) -> Verdict | None:
        """A move with no call may have been answered by a cache, from a call that was wrong."""
        for move in visit.skipped:
            earlier = self._earlier(visit, visit.run.after((*(visit.moves or ()), move)))
            if earlier and not self._is_right(earlier, window := self._window_of(earlier)):
                return self._of_value(earlier, window)
        return None

    def _by_side(self, visit: Visit) -> Verdict | None:
        """The fault lies with the first caller that was not itself given the wrong side."""
        wrong = None
        for above in reversed(visit.path):
            if self.sides.is_misdirected(above, self.sides.value_taken):
                wrong = above
            elif not (
                wrong
                and above.call.function.is_recursive
                and above.is_one_move_on
                and not above.children
            ):
                break
        return Verdict(Kind.WRONG_SIDE, wrong.parent, wrong) if wrong and wrong.parent else None

    def _by_rule(self, verdict: Verdict) -> Verdict | None:
        """A wrong answer from a helper excuses the function that relied on it."""
        visit = verdict.visit
        for one in [visit, *reversed(visit.path[:-1])]:
            calls = [*one.preamble, *one.helpers] if one is visit else one.helpers
            if rule := self.helpers.first_wrong(visit.run, calls):
                return Verdict(Kind.WRONG_RULE, one, helper=rule.call, rule=rule)
        return None

    def _by_error(self, verdict: Verdict) -> Verdict | None:
        visit = verdict.visit
        if not (
            visit.call.raised and visit.helpers and visit.helpers[-1].raised and not verdict.other
        ):
            return None
        raiser = visit.helpers[-1]
        while (callees := visit.run.callees[raiser]) and callees[-1].raised:
            raiser = callees[-1]
        return replace(verdict, kind=Kind.HELPER_RAISED, helper=raiser)
