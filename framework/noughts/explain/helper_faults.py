"""Moves the blame from a search function to the helper that caused the fault."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from noughts.explain import callers
from noughts.explain.blame import Blame
from noughts.explain.defects import Defect
from noughts.explain.helpers import Helpers, WrongRule
from noughts.explain.meanings import LISTS_MOVES, HelperInput
from noughts.explain.moves import move_in
from noughts.explain.oracle import Oracle
from noughts.explain.scale import Scale
from noughts.explain.source import FunctionSource, holds
from noughts.explain.visits import Run, Visit, name_of
from noughts.search.arguments import OPAQUE
from noughts.search.call_log import Call

_ABOUT_THE_END = (Defect.PAST_THE_END, Defect.WIN_AS_DRAW, Defect.STOPS_EARLY, Defect.NO_SEARCH)


class HelperFaults:
    def __init__(self, runs: Sequence[Run], scale: Scale, oracle: Oracle) -> None:
        self._runs, self._scale, self._oracle = runs, scale, oracle
        self.helpers = Helpers(runs)

    def behind(self, blame: Blame) -> Blame:
        finders = (
            self._no_result,
            self._wrong_rule,
            self._short_list,
            self._error,
            self._handed_up,
            self._shared_key,
            self._only_end_test,
        )
        found = next(filter(None, (find(blame) for find in finders)), blame)
        runs = self._runs
        return callers.of_taken_cell(found, runs) or callers.of_later_choice(found, runs) or found

    def _no_result(self, blame: Blame) -> Blame | None:
        visit = blame.visit
        helpers = [*visit.preamble, *visit.helpers]
        silent = (
            c for h in helpers for c in visit.run.below(h) if c.result is None and not c.raised
        )
        for call in {(name_of(call), call.called_at): call for call in silent}.values():
            if _lacks_a_return(call, visit.run):
                return Blame(Defect.NO_RESULT, visit, helper=call)
        return None

    def _wrong_rule(self, blame: Blame) -> Blame | None:
        visit = blame.visit
        for one in reversed(visit.path):
            calls = [*one.preamble, *one.helpers] if one is visit else one.helpers
            if rule := self.helpers.first_wrong(visit.run, calls):
                return Blame(Defect.WRONG_RULE, one, helper=rule.call, rule=rule)
        return None

    def _short_list(self, blame: Blame) -> Blame | None:
        """Blame a helper whose list of moves is too short."""
        visit = blame.visit
        if blame.kind not in (Defect.SKIPS_MOVES, Defect.STOPS_EARLY):
            return None
        for call in visit.helpers:
            if _length(call) == len(visit.children) and self._feeds_the_loop(call):
                rule = WrongRule(call, LISTS_MOVES, HelperInput(visit.state, visit.run.me, None))
                return Blame(Defect.WRONG_RULE, visit, helper=call, rule=rule)
        return None

    def _feeds_the_loop(self, helper: Call) -> bool:
        """Return whether a helper's result is always about as long as the searched moves."""
        sizes = {
            (len(visit.children), _length(call), len(visit.state.legal_moves))
            for run in self._runs
            for visit in run.visits
            for call in visit.helpers
            if visit.moves and name_of(call) == name_of(helper)
        }
        varies = len({given for _, given, _ in sizes}) > 2
        return varies and all(searched <= given <= legal for searched, given, legal in sizes)

    def _only_end_test(self, blame: Blame) -> Blame | None:
        """Blame the helper that seems to test for a win, if no helper does so correctly."""
        visit = blame.visit
        if (
            blame.kind not in _ABOUT_THE_END
            or visit.call.raised
            or self._oracle.horizons[visit.run]
        ):
            return None
        calls = [call for outer in visit.helpers for call in visit.run.below(outer) if call.board]
        if rule := self.helpers.wrong_end_test(visit.run, calls):
            return Blame(Defect.WRONG_RULE, visit, helper=rule.call, rule=rule)
        return None

    def _error(self, blame: Blame) -> Blame | None:
        visit = blame.visit
        if blame.other or not (visit.call.raised and visit.helpers and visit.helpers[-1].raised):
            return None
        raiser = visit.helpers[-1]
        while (callees := visit.run.callees[raiser]) and callees[-1].raised:
            raiser = callees[-1]
        return replace(blame, kind=Defect.HELPER_RAISED, helper=raiser)

    def _handed_up(self, blame: Blame) -> Blame | None:
        """Blame the last helper, if it returned the wrong score or the wrong move."""
        visit = blame.visit
        last = visit.helpers[-1] if visit.helpers else None
        if last is None or last.result is None or isinstance(last.result, bool):
            return None
        match blame.kind:
            case Defect.WRONG_RESULT | Defect.WIN_AS_DRAW:
                is_source = last.result == visit.value and not self._is_misused(last)
            case Defect.MOVE_CHANGED if blame.other:
                given = tuple(last.arguments.values())
                found = move_in(blame.other.call, self._runs)
                is_source = last.result == visit.call.result and found in (given, *given)
                blame = replace(blame, kind=Defect.WRONG_CONVERSION)
            case _:
                is_source = blame.kind is Defect.NO_SEARCH and last.result == visit.call.result
        return replace(blame, helper=last) if is_source else None

    def _is_misused(self, score: Call) -> bool:
        """Return whether a score helper is sound, so that its caller is at fault."""
        is_for_a_mark = self._scale.convention in ("first", "second")
        if (owners := self.helpers.owners(score)) == {""}:  # it follows a rule that is no score
            return not self.helpers.is_named_a_score(score)
        if "named" not in owners and self.helpers.is_given_a_player(score):
            return False  # it ignores the player whose score it is asked for
        return bool(owners & {"named", "first"}) or ("second" in owners and not is_for_a_mark)

    def _shared_key(self, blame: Blame) -> Blame | None:
        """Blame a cache key that is the same for two positions with different values."""
        visit, run = blame.visit, blame.visit.run
        if blame.kind is not Defect.STOPS_EARLY:
            return None
        alike = [
            v for v in run.visits[: run.visits.index(visit)] if v.moves and v.value == visit.value
        ]
        for key in filter(self._may_be_key, visit.helpers):
            for other in reversed(alike):
                keys = [(name_of(call), call.result) for call in other.helpers]
                if (name_of(key), key.result) in keys and self._differ(visit, other):
                    return Blame(Defect.SHARED_KEY, visit, other, key)
        return None

    def _may_be_key(self, call: Call) -> bool:
        is_whole = OPAQUE not in repr(call.result)
        return is_whole and self.helpers.is_unknown(call) and self.helpers.variety(call) > 12

    def _differ(self, visit: Visit, other: Visit) -> bool:
        return len({self._oracle.value(v.run, v.moves or ()) for v in (visit, other)}) == 2


def _length(call: Call) -> int:
    return len(call.result) if isinstance(call.result, tuple) else -1


def _lacks_a_return(call: Call, run: Run) -> bool:
    """Return whether a function has no `return` with a value, although its result is used."""
    source = FunctionSource(call.function, run.log)
    if not (call.caller and call.returned_at and source.is_known):
        return False
    returns = (ast.unparse(node) != "return" for node in source.statements(ast.Return))
    caller = FunctionSource(call.caller.function, run.log)
    ignores = (holds(node, call.called_at) for node in caller.statements(ast.Expr))
    return caller.is_known and not any(returns) and not any(ignores)
