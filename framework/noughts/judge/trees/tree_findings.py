"""A flaw on one tree as a finding, with its first wrong call and a right search beside it."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy

from noughts.core.wording import listed
from noughts.explain import omissions
from noughts.explain.blame import Blame
from noughts.explain.descent import Descent
from noughts.explain.visits import Run
from noughts.judge.observation import Observation
from noughts.judge.positions.culprits import CANNOT_TELL, attach_culprit
from noughts.judge.positions.right_search import right_search
from noughts.judge.probes import Probe
from noughts.judge.report import Finding
from noughts.judge.session import Session
from noughts.judge.trees.flaws import Algorithm, Case, Flaw
from noughts.runners.faults import Fault
from noughts.runners.runner import Clock
from noughts.search.tree_games import TreeGame

CLOCK = Clock(1, 5)
MOST_CALLS = 5000


def written(
    session: Session,
    search: Algorithm,
    case: Case,
    seen: Observation,
    flaw: Flaw,
    others: Sequence[Case],
) -> Finding:
    """Return the finding for a flaw. The `others` are more cases, which show how it is written."""
    message = f"On this tree, {session.name} {flaw.message}{_transpositions(case.game)}"
    finding = Finding(message, state=case.game, right=flaw.right).name_mistake(flaw.mistake)
    finding.hint = finding.hint or flaw.hint
    finding.played = seen.move if flaw.right else None
    finding.traceback = seen.fault.traceback if seen.fault else ""
    with suppress(Fault):
        runs = [_run(session, one) for one in (case, *others)]
        descent = Descent(runs)
        is_repeated = runs[0].log.played == seen.move
        if blame := _blame(flaw, runs[0], descent) if is_repeated else None:
            attach_culprit(finding, blame, descent, session.name, search.right_bot, case.depth)
        elif not finding.hint:
            finding.no_culprit = CANNOT_TELL
        if not finding.trees:
            theirs = _probe(session, case).trace()
            theirs.bot = session.name
            finding.trees = theirs, right_search(theirs, search.right_bot, case.depth)
    return finding


def _blame(flaw: Flaw, run: Run, descent: Descent) -> Blame | None:
    if cutoff := flaw.cutoff:
        moves = _moves(cutoff.searched.label)
        return omissions.of_missed_cutoff(run, descent.scale, moves, cutoff.source.depth)
    if flaw.unread:
        return omissions.of_unread_leaf(run, _moves(flaw.unread))
    return descent.first_blame([run]) if flaw.right else None


def _moves(path: str) -> tuple[str, ...]:
    return tuple(path[:length] for length in range(1, len(path) + 1))


def _transpositions(game: TreeGame) -> str:
    ways: dict[object, list[str]] = {}
    for path, node in game.node.walk():
        if not any(path.startswith(later) for found in ways.values() for later in found[1:]):
            ways.setdefault(node, []).append(path)
    shared = [listed(paths, " and ") for paths in ways.values() if len(paths) > 1]
    return "".join(f" The nodes {paths} are one position." for paths in shared)


def _probe(session: Session, case: Case) -> Probe:
    """The bot gets a copy of the tree, which no cache of its own has seen."""
    return Probe(session, deepcopy(case.game), [], CLOCK, options=case.options)


def _run(session: Session, case: Case) -> Run:
    return Run(case.game, [], _probe(session, case).log_calls(MOST_CALLS))
