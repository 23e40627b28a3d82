"""The call at fault where a search plays well, but reads too much of the tree or too little."""

from noughts.explain.blame import Blame
from noughts.explain.defects import Defect
from noughts.explain.scale import Scale
from noughts.explain.visits import Run


def of_missed_cutoff(run: Run, scale: Scale, moves: tuple[str, ...], source: int) -> Blame | None:
    """Blame the needless search of `moves`. The bound came from `source` moves below the root."""
    children = (child for visit in run.visits for child in visit.children)
    needless = next((child for child in children if child.moves == moves), None)
    if not (needless and (visit := needless.parent)):
        return None
    earlier = map(scale.value, visit.children[: visit.children.index(needless)])
    if not (values := [value for value in earlier if value is not None]):
        return None
    found = max(values) if visit.is_max else min(values)
    for call in visit.path:
        window = scale.window(call) if call.ply > source else None
        if (
            call.parent
            and window
            and (found < window.beta if visit.is_max else found > window.alpha)
        ):
            return Blame(Defect.WIDE_WINDOW, call.parent, call)
    return Blame(Defect.SEARCHES_ON, visit, needless)


def of_unread_leaf(run: Run, moves: tuple[str, ...]) -> Blame | None:
    on_the_way = (v for v in reversed(run.visits) if v.moves == moves[: v.ply] and v.children)
    visit = next(on_the_way, None)
    is_left_out = visit and moves[visit.ply] in visit.skipped
    return Blame(Defect.LEAVES_MOVES_OUT, visit) if visit and is_left_out else None
