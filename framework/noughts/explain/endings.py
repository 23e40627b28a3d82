"""Finds the test for the end of the game that lets a finished game through."""

import ast
from collections.abc import Sequence

from noughts.explain.blame import Blame, Site
from noughts.explain.defects import Defect
from noughts.explain.scale import Scale
from noughts.explain.source import FunctionSource, holds
from noughts.explain.visits import Visit, name_of


def of_missed_end(visit: Visit, visits: Sequence[Visit], scale: Scale) -> Blame | None:
    """Blame the test that stops other finished games, if this one leaves as a search does."""
    call = visit.call
    if any(helper.raised for helper in visit.helpers):
        return None
    alike = [v for v in visits if v.moves and v.call.returned_at]
    alike = [v for v in alike if name_of(v.call) == name_of(call)]
    same_way = [v for v in alike if v.call.returned_at == call.returned_at]
    if not any(v.children for v in same_way) or any(_scores_rightly(v, scale) for v in same_way):
        return None
    exits = {v.call.returned_at for v in alike if v.state.is_over and v.has_returned}
    if not (earlier := {line for line in exits if line < call.returned_at}):
        return None
    search = min(child.call.called_at for v in same_way for child in v.children)
    statements = FunctionSource(call.function, visit.run.log).statements(ast.If)
    tests = [test for test in statements if (test.end_lineno or 0) < search]
    line = _end_test(tests, max(earlier), used={v.call.returned_at for v in alike})
    return Blame(Defect.MISSED_END, visit, site=Site(call, line or call.function.line))


def _end_test(tests: list[ast.stmt], exit_line: int, used: set[int]) -> int | None:
    """Return the line of the test that leads to an exit. `used` holds every exit that was taken.

    A test that has led to no exit may have been meant for this game, so no line is then named.
    """
    if not all(any(holds(test, line) for line in used) for test in tests):
        return None
    return next((test.lineno for test in tests if holds(test, exit_line)), None)


def _scores_rightly(visit: Visit, scale: Scale) -> bool:
    value = scale.value(visit)
    if value is None or not visit.state.is_over:
        return False
    return scale.agrees(value, visit.state.utility(visit.run.me))
