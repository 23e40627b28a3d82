"""Judges minimax or alpha-beta in a program that can play only on a board of its own."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from noughts.core.state import State
from noughts.core.walks import plies
from noughts.judge.positions.checks import Perfect
from noughts.judge.positions.quiz import Quiz
from noughts.judge.positions.right_search import right_search
from noughts.judge.positions.test_set import TestPosition, test_set_for
from noughts.judge.report import Criterion, Finding, Report
from noughts.judge.session import Session
from noughts.search.reference import ReferenceSearch
from noughts.search.trace import Trace
from noughts.search.tree import Node

SIZES, EACH = (4, 5, 6), 8  # the empty cells of the positions that are traced, and how many
UNSEEN = "noughts cannot follow its search, and so cannot tell which positions it looks at."


def judged(session: Session, title: str, reading: str, prunes: bool) -> Report:
    report = Perfect().run(session)
    if report.held or not report.is_loaded:
        return report
    report = replace(report, scope=f"tried as {title}, and {report.scope}")
    plays = Criterion("It plays a best move in every position", report.passed)
    if not report.passed:
        return replace(report, criteria=[plays, Criterion(f"{reading}, and plays well", False)])
    traced = list(_searches(session))
    if not traced:
        return replace(report, held=UNSEEN)
    found = (_missed_cutoff(*one) if prunes else _unread_leaf(*one) for one in traced)
    flaws = [flaw for flaw in found if flaw][:1]
    for flaw in flaws:
        flaw.message = f"{session.name} {flaw.message}"
    criteria = [plays, Criterion(reading, not flaws)]
    return replace(report, findings=flaws or report.findings, criteria=criteria)


def _searches(session: Session) -> Iterator[tuple[TestPosition, Trace]]:
    quiz, positions = Quiz(session), test_set_for(session.opening, session.seed).positions
    for size in SIZES:
        alike = [one for one in positions if one.size == size]
        for position in Random(session.seed).sample(alike, min(EACH, len(alike))):
            tree = quiz.trace(position, calls=True)
            # Many programs take a win, or block one, without a search.
            if tree and not tree.error and any(node.depth > 2 for node in tree.root.walk()):
                tree.bot = session.name
                yield position, tree


def _finding(position: TestPosition, tree: Trace, message: str, mistake: str) -> Finding:
    finding = Finding(message, moves=position.moves, state=position.state)
    finding.trees = tree, right_search(tree)
    return finding.name_mistake(mistake)


def _unread_leaf(position: TestPosition, tree: Trace) -> Finding | None:
    read = {node.state for node in tree.root.walk()}
    ends: list[State] = [state for ply in plies(position.state) for state in ply if state.is_over]
    if not (unread := len({*ends} - read)):
        return None
    message = f"never reaches {unread} of the {len({*ends})} ends of this game. Minimax reads all."
    return _finding(position, tree, message, "skips-leaves")


def _missed_cutoff(position: TestPosition, tree: Trace) -> Finding | None:
    def searched(node: Node) -> list[Node]:
        return [child for child in node.children if child.value is not None]

    # Each of the root's moves may have a fresh window.
    for top in tree.root.children:
        for cutoff in ReferenceSearch().missed_cutoffs(top, searched, only_after_leaves=True):
            line = " ".join(node.label for node in cutoff.searched.path if node.label)
            message = f"searches the line {line} from this position, which alpha-beta prunes."
            mistake = "no-deep-cutoffs" if cutoff.is_deep else "misses-cutoffs"
            return _finding(position, tree, message, mistake)
    return None
