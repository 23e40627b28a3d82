"""Gives a check's findings their culprits, or says why there are none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from noughts.explain.blame import Blame
from noughts.explain.breaches import culprit_of, first_causes
from noughts.explain.culprit import Culprit
from noughts.explain.defects import Defect
from noughts.explain.descent import Descent
from noughts.explain.explanation import explain
from noughts.explain.naming import Evidence
from noughts.explain.own_rules import Breach
from noughts.explain.tree import trace_of
from noughts.explain.unset_names import unset_name
from noughts.explain.visits import Run
from noughts.judge.positions.call_logs import record
from noughts.judge.positions.quiz import Quiz
from noughts.judge.positions.right_search import beside_right
from noughts.judge.positions.test_set import TestPosition
from noughts.judge.report import Finding
from noughts.plugins.built_in import ALPHA_BETA
from noughts.search.call_log import Call

NO_SEARCH = (
    "noughts cannot find the first wrong call, because it sees no search. It follows functions "
    "that call themselves, each given the state or a board: a list, a string or a dict of the "
    "cells. If yours searches, pass it the position after each move, and have it return the value."
)
CANNOT_TELL = (
    "noughts cannot tell which call is the first to go wrong. It can when each call of the search "
    "is given one position, and returns its value."
)
NOT_FOUND = (
    f"{CANNOT_TELL} To follow the search yourself, give this position and your bot to "
    "noughts.trace."
)
UNSET = (
    "Nothing has set {} when this line needs it. noughts cannot tell whether the slip is here, or "
    "in the function that was meant to set it."
)
RIGHT_TO_ITS_DEPTH = (
    "noughts finds no wrong call. A right search with the same depth limit and the same "
    "evaluation could play this move too."
)


@dataclass
class Failure:
    finding: Finding
    positions: Sequence[TestPosition]  # where the bot fails so, the finding's own first
    is_unexplained: bool = False  # its calls were followed, and nothing explains it


@dataclass
class CulpritFinder:
    name: str
    quiz: Quiz
    everywhere: Sequence[TestPosition]
    reads_results: bool  # the bot has been seen to ask who has won

    def complete(self, failures: Sequence[Failure], breaches: Sequence[Breach]) -> list[Finding]:
        """Add a culprit to each failure, and return a finding for each other broken rule."""
        opening = self.quiz.opening
        broken = {one.rule: culprit_of(one, opening) for one in first_causes(breaches)}
        unreported = set(broken)
        groups, others = record(
            [one.positions for one in failures], self.everywhere, self.quiz.log_calls
        )
        descent = Descent([*(run for runs in groups for run in runs), *others])
        for failure, runs in zip(failures, groups, strict=True):
            finding, blame = failure.finding, descent.first_blame(runs)
            under = broken.keys() & _callers(blame) if blame else set()
            if blame and not broken and (name := unset_name(blame)):
                finding.name_mistake(None).no_culprit = UNSET.format(name)
            elif blame and (under or not broken):
                attach_culprit(finding, blame, descent, self.name)
                self._name_the_mistake(finding, blame, Evidence(descent))
                unreported -= under
            elif broken:  # a search that is told the wrong rules cannot be judged
                rule = next(iter(broken))
                finding.name_mistake(None).culprit = broken[rule]
                unreported.discard(rule)
            elif not finding.mistake:
                _explain_absence(failure, runs, descent)
        return [self._of_rule(rule, broken[rule]) for rule in broken if rule in unreported]

    def _name_the_mistake(self, finding: Finding, blame: Blame, evidence: Evidence) -> None:
        if not (finding.mistake == "too-shallow" and blame.kind is Defect.STOPS_EARLY):
            finding.name_mistake(evidence.mistake(blame, self.reads_results))
            finding.hint = finding.hint or evidence.hint(blame)

    def _of_rule(self, rule: str, culprit: Culprit | None) -> Finding:
        message = f"In {self.name}, {rule} does not keep to the rules of the game."
        return Finding(message, moves=culprit.moves if culprit else [], culprit=culprit)


def attach_culprit(
    finding: Finding,
    blame: Blame,
    descent: Descent,
    name: str,
    right_bot: str = ALPHA_BETA,
    depth: int | None = None,
) -> None:
    """Add the wrong call to a finding, with the bot's tree beside a right one."""
    finding.culprit = explain(blame, descent)
    run = blame.visit.run
    if list(run.moves) == finding.moves and run.root and len(run.visits) > 1:
        theirs, nodes = trace_of(run, descent.scale, name)
        node = next(nodes[visit] for visit in reversed(blame.visit.path) if visit in nodes)
        finding.trees, finding.wrong_call = beside_right(theirs, node, right_bot, depth)


def _callers(blame: Blame) -> Iterator[str]:
    """The names of the culprit's function, and of those that led to its call."""
    call: Call | None = blame.call
    while call:
        yield call.function.name
        call = call.caller


def _explain_absence(failure: Failure, runs: Sequence[Run], descent: Descent) -> None:
    finding = failure.finding
    if runs and not descent.sees_a_search:
        finding.no_culprit = NO_SEARCH
    elif runs and descent.is_right_to_its_depth(runs[0]):
        finding.no_culprit = RIGHT_TO_ITS_DEPTH
    else:
        finding.no_culprit, failure.is_unexplained = NOT_FOUND, True
