"""Finds the first call whose result is wrong although all of its own calls were right."""

from collections.abc import Sequence
from functools import cached_property

from noughts.core.layout import is_bare_tree
from noughts.explain import board_faults
from noughts.explain.blame import Blame
from noughts.explain.defects import Defect
from noughts.explain.endings import of_missed_end
from noughts.explain.estimates import Estimates
from noughts.explain.helper_faults import HelperFaults
from noughts.explain.moves import move_returned
from noughts.explain.oracle import Oracle
from noughts.explain.scale_fitting import scale_of
from noughts.explain.sides import Sides, mark_placed
from noughts.explain.source import FunctionSource
from noughts.explain.visits import Run, Visit, build_visits, name_of
from noughts.search.windows import WIDE, Window


class Descent:
    """Learns how a bot is written from all its `runs`, and then descends into those that fail."""

    def __init__(self, runs: Sequence[Run]) -> None:
        build_visits(runs)
        self.runs, self.oracle = runs, Oracle(runs)
        self.visits = [visit for run in runs for visit in run.visits]
        legal = [visit for visit in self.visits if visit.moves]
        self.scale = scale_of(runs, list(filter(self.oracle.is_at_horizon, legal)))
        self.sides = Sides(runs, self.scale)
        self.helper_faults = HelperFaults(runs, self.scale, self.oracle)

    @cached_property
    def sees_a_search(self) -> bool:
        recursive = [
            visit for visit in self.visits if visit.parent or visit.call.function.is_recursive
        ]
        placed = any(visit.call.moves is not None or visit.call.board for visit in recursive)
        samples = any(
            len(v.calls) > 15 * max(1, len(v.children)) for v in self.visits if v.moves == ()
        )
        # One that keeps its values elsewhere, as on nodes, runs without returning any.
        returns = any(v.value is not None or v.call.raised for v in self.visits)
        return placed and returns and not (samples or self._loses_track(recursive))

    def _loses_track(self, visits: list[Visit]) -> bool:
        """Return whether most loops seem to search the same position repeatedly."""
        loops = [v for v in visits if sum(call.has_returned for call in v.calls) > 1 and v.ply]
        repeating = sum(all(call.is_delegate for call in loop.calls) for loop in loops)
        return repeating > 0.8 * len(loops) > 0

    def first_blame(self, failures: Sequence[Run]) -> Blame | None:
        blame = next(filter(None, map(self._of_run, failures)), None)
        return blame and self.helper_faults.behind(blame)

    def is_right_to_its_depth(self, run: Run) -> bool:
        return self._is_excused(run) and Estimates(run, self.scale).confirm_the_move

    def _is_excused(self, run: Run) -> bool:
        """Return whether the reason that the move is wrong lies beyond the bot's depth limit."""
        if self.oracle.horizons[run] and self.scale.exact and not is_bare_tree(run.state):
            return bool(run.root)  # any score may turn on its own evaluation
        return bool(run.root) and run.log.played in self.oracle.right_moves(run)

    def _of_run(self, run: Run) -> Blame | None:
        if run.root is None:
            return None
        if not self.sees_a_search:
            is_own_failure = run.log.error and not run.root.calls
            return Blame(Defect.NOT_A_MOVE, run.root) if is_own_failure else None
        if not self._is_excused(run):
            return self._of_chooser(run.root, WIDE)
        blame = Estimates(run, self.scale).blame()
        return blame and (self._by_side(blame.visit) or blame)

    def _of_chooser(self, visit: Visit, window: Window) -> Blame | None:
        """Find the blame in or below a call at the root, which is judged by its move."""
        run, inner = visit.run, visit.delegate
        if inner and all(call.is_delegate for call in visit.calls):
            return self._of_wrapper(visit, inner)
        if found := self._in_children(visit, window):
            return found
        if not visit.children:
            return Blame(Defect.NO_SEARCH, visit) if visit.call.returned_at else None
        if found := self._by_side(visit):
            return found
        right = self.oracle.right_moves(run)
        if visit.has_returned and {*right} <= {*visit.skipped}:
            return self._of_skipping(visit)
        if (played := visit.played) is None:
            return Blame(Defect.WRONG_CHOICE if run.log.played else Defect.NO_MOVE, visit)
        values = [*map(self.scale.value, visit.children)]
        is_tie = self.scale.value(played) == (best := self.scale.best(visit))
        if is_tie and values.count(best) == 1:  # so a value is wrong, for no reason that shows
            return None
        return Blame(Defect.BOUND_AS_TIE if is_tie else Defect.WRONG_CHOICE, visit, played)

    def _of_wrapper(self, visit: Visit, inner: Visit) -> Blame | None:
        run = visit.run
        if inner.has_returned and move_returned(
            run, inner.call, self.runs
        ) in self.oracle.right_moves(run):
            return Blame(Defect.MOVE_CHANGED, visit, inner)
        alpha, beta = window = self.scale.window(inner) or WIDE
        if (
            inner.call.function.is_recursive
            and not self.scale.grade(alpha) < 0 < self.scale.grade(beta)
            and not self.scale.exact
            and sum(c.is_delegate for c in visit.calls) == 1
        ):
            return _of_first_window(visit, inner)
        if self._repeats(inner):
            return self._of_repetition(visit, inner)
        return self._of_chooser(inner, window)

    def _of_repetition(self, visit: Visit, child: Visit) -> Blame:
        found = board_faults.by_helper(visit, child.preamble)
        return found or Blame(Defect.SAME_POSITION, visit, child)

    def _in_children(self, visit: Visit, window: Window) -> Blame | None:
        if visit.state.is_over and (
            self._never_scores_the_end(visit) or not all(call.is_delegate for call in visit.calls)
        ):
            return Blame(Defect.PAST_THE_END, visit)
        allowed = WIDE if visit.is_chance else window  # as narrow as the values so far let it be
        for child in visit.calls:
            if not (child.is_delegate or child.is_one_move_on):
                return board_faults.of_bad_board(visit, child, self.sides)
            if child.is_delegate and self._repeats(child):
                return self._of_repetition(visit, child)
            if child not in (*visit.children, visit.delegate) and child.has_returned:
                continue
            passed = self.scale.window(child) or (allowed if self._may_prune(child) else WIDE)
            if not self._is_right(child, passed):
                return self._of_value(child, passed)
            if not self._is_right(child, allowed):
                return Blame(Defect.NARROW_WINDOW, visit, child)
            if child.is_one_move_on:
                allowed = self.scale.narrowed(allowed, visit, child)
        return None

    def _never_scores_the_end(self, visit: Visit) -> bool:
        """Return whether a finished game goes to functions that return a constant for it."""
        if not (visit.delegate and visit.call.function.is_recursive):
            return False
        answered = (v for v in self.visits if v.moves and v.is_delegate and v.has_returned)
        ends = [v for v in answered if v.state.is_over]
        functions = {name_of(end.call) for end in ends}
        return len({(name_of(end.call), end.value) for end in ends}) == len(functions) > 1

    def _repeats(self, visit: Visit) -> bool:
        alike = [name_of(above.call) for above in visit.path if above.moves == visit.moves]
        return alike.count(name_of(visit.call)) > 2

    def _may_prune(self, visit: Visit) -> bool:
        """Return whether any argument could be a bound that has an unknown name."""
        arguments = visit.call.arguments.items()
        return any(
            (type(v) in (int, float, tuple) and n not in self.sides.flags(visit) and "dep" not in n)
            or v in WIDE
            for n, v in arguments
        )

    def right_value(self, visit: Visit) -> float:
        return self.oracle.value(visit.run, visit.moves or ())

    def _is_right(self, visit: Visit, window: Window) -> bool:
        value = self.scale.value(visit)
        return value is not None and self.scale.agrees(value, self.right_value(visit), window)

    def _of_value(self, visit: Visit, window: Window) -> Blame | None:
        """Find the blame in or below a call whose value is wrong."""
        if found := self._in_children(visit, window):
            return found
        if not visit.call.returned_at:
            return None
        if not visit.calls:
            return self._of_leaf(visit)
        if not visit.children:
            return Blame(Defect.WRONG_BACKUP, visit)
        if found := self._by_side(visit) or self._by_earlier_visit(visit):
            return found
        if visit.is_chance:
            return self._of_chance(visit)
        if self._scores_in_place(visit):
            return Blame(Defect.SCORES_IN_PLACE, visit)
        if not self.scale.backs_up(visit, window):
            is_zero = visit.value == 0 and 0 not in (child.value for child in visit.children)
            return Blame(Defect.STARTS_AT_ZERO if is_zero else Defect.WRONG_BACKUP, visit)
        return self._of_skipping(visit) if visit.skipped else None

    def _of_chance(self, visit: Visit) -> Blame | None:
        if not visit.skipped:
            return Blame(Defect.WRONG_MEAN, visit)
        uses_a_cache = visit.may_use_a_cache and not self.scale.backs_up(visit, WIDE)
        return None if uses_a_cache else Blame(Defect.LEAVES_MOVES_OUT, visit)

    def _of_skipping(self, visit: Visit) -> Blame:
        found = self._by_earlier_visit(visit) or board_faults.of_filled_cells(visit)
        return found or Blame(Defect.SKIPS_MOVES, visit)

    def _scores_in_place(self, visit: Visit) -> bool:
        """Return whether the call had a winning move, in a search that never visits a won game."""
        wins = any(state.winner for state in visit.unsearched.values())
        return wins and not any(one.moves and one.state.winner for one in self.visits)

    def _of_leaf(self, visit: Visit) -> Blame | None:
        if visit.parent and self.sides.is_misdirected(visit, mark_placed):
            return Blame(Defect.WRONG_SIDE, visit.parent, visit)
        if visit.state.is_over:
            if found := of_missed_end(visit, self.visits, self.scale):
                return found
            is_draw = visit.state.winner and self.scale.value(visit) == 0
            return Blame(Defect.WIN_AS_DRAW if is_draw else Defect.WRONG_RESULT, visit)
        earlier = self._earlier(visit, visit.state)
        if earlier is None or earlier.value != visit.value:
            is_estimate = self.scale.exact and self.oracle.is_at_horizon(visit)
            return Blame(Defect.WRONG_ESTIMATE if is_estimate else Defect.STOPS_EARLY, visit)
        if self._is_cut_short(earlier):
            return Blame(Defect.REUSED_SHALLOW, visit, earlier)
        window = self._window_of(earlier)
        if not self._is_right(earlier, window):
            return self._of_value(earlier, window)
        return Blame(Defect.REUSED_BOUND, visit, earlier)

    def _is_cut_short(self, visit: Visit) -> bool:
        """Return whether a visit had less depth than the last pass, and found no win or loss."""
        is_open = self.scale.exact or not self.scale.grade(self.scale.value(visit) or 0)
        return is_open and self.oracle.is_shallow(visit)

    def _earlier(self, visit: Visit, state: object) -> Visit | None:
        """Return the last search of `state` that ended before this visit did."""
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
            window = self.scale.narrowed(window, visit.parent, elder)
        return window

    def _by_earlier_visit(self, visit: Visit) -> Blame | None:
        """A move with no call may have been answered by a cache, from a call that was wrong."""
        for state in visit.unsearched.values():
            earlier = self._earlier(visit, state)
            if earlier is None or self._is_cut_short(earlier):
                continue
            if not self._is_right(earlier, window := self._window_of(earlier)):
                return self._of_value(earlier, window)
        return None

    def _by_side(self, visit: Visit) -> Blame | None:
        """Blame the first caller that passed down the wrong side, if there is one."""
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
        return Blame(Defect.WRONG_SIDE, wrong.parent, wrong) if wrong and wrong.parent else None


def _of_first_window(visit: Visit, inner: Visit) -> Blame:
    caller, callee = FunctionSource(visit.call.function, visit.run.log), inner.call.function
    if any(caller.passes(inner.call.called_at, callee, name) for name in callee.window or ()):
        return Blame(Defect.NARROW_WINDOW, visit, inner)
    return Blame(Defect.NARROW_DEFAULTS, inner)
