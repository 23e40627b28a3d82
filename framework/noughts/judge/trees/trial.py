"""Tries a search on generated trees, and finds the smallest on which it fails."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle

from noughts.judge.observation import Observation, no_search, observe
from noughts.judge.own_work import borrowed_by
from noughts.judge.report import Criterion, Finding, Report
from noughts.judge.session import Session
from noughts.judge.trees import tree_findings
from noughts.judge.trees.flaws import Algorithm, Case, Flaw
from noughts.judge.trees.pruning import Preview
from noughts.loading.bots import BotConfig, bot_options
from noughts.runners.faults import Fault
from noughts.search.shrinking import shrunk
from noughts.search.tree_families import FULL_SEARCH, Family, games_of
from noughts.search.tree_games import TreeGame, TreeNode
from noughts.system.stopwatch import job_time

SECONDS_FOR_A_TREE = 3
SECONDS_IN_ALL = 120  # a hundred times what a search needs


class _Stopped(Exception):
    """No more trees are worth trying, and nothing is earned."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class Trial:
    def __init__(self, search: Algorithm, session: Session) -> None:
        self._search, self._session = search, session
        self._tried, self._deadline = 0, job_time() + SECONDS_IN_ALL

    def run(self) -> Report:
        try:
            self._require_a_search()
            return self._report()
        except _Stopped as stop:
            return self._session.report(f"tried as {self._search.title}", stop.finding)

    def _require_a_search(self) -> None:
        session, depth = self._session, self._search.depths[-1]
        if depth and not session.call(SECONDS_FOR_A_TREE, _has_a_depth):
            wanted = f"def {session.name}(state, depth=3)"
            raise _Stopped(Finding(f"{session.name} has no option `depth`, as in {wanted}."))
        cases = [Case(game, depth) for game in games_of(FULL_SEARCH[0], session.seed)[:6]]
        looks = [self._observe(case) for case in cases]
        if not any(path for seen in looks for _, path in seen.reads):
            fault = looks[0].fault
            message = f"{session.name} chooses its move without looking at any other position."
            finding = session.finding_of(fault) if fault else Finding(message)
            raise _Stopped(no_search(finding, fault))
        deep = games_of(FULL_SEARCH[1], session.seed)[-1]
        self._preview = Preview.of(deep.node, self._observe(Case(deep, depth)))

    def _report(self) -> Report:
        search, criteria = self._search, list[Criterion]()
        wrong_moves, misreadings = list[tuple[Family, Case]](), list[Case]()
        for family in search.families:
            wrong_move, misreading = self._first_failures(family)
            name = f"It plays the right move in games {family.name}"
            criteria.append(Criterion(name, wrong_move is None))
            if wrong_move:
                wrong_moves.append((family, wrong_move))
            elif misreading:
                misreadings.append(misreading)
        plays = len(wrong_moves) < len(search.families)
        reading = search.reading + ("" if plays else ", which counts once it plays some game well")
        criteria.append(Criterion(reading, plays and not misreadings, weight=len(criteria)))
        scope = f"tried as {search.title} on {self._tried:,} generated trees"
        findings = [self._finding(case, by_move=True) for _, case in wrong_moves[:1]]
        if wrong_moves and not findings[0].hint:
            findings[0].hint = wrong_moves[0][0].hint
        if misreadings:
            smallest = min(misreadings, key=lambda case: case.game.node.size)
            findings.append(self._finding(smallest, by_move=False))
        return self._session.report(scope, *findings, criteria=criteria)

    def _cases(self, family: Family) -> Iterator[Case]:
        return map(Case, games_of(family, self._session.seed), cycle(self._search.depths))

    def _first_failures(self, family: Family) -> tuple[Case | None, Case | None]:
        """Return the first case with a wrong move, and the first with a wrong set of reads."""
        misreading = None
        for case in self._cases(family):
            seen, self._tried = self._observe(case), self._tried + 1
            if self._search.flaw_in_move(case, seen):
                return case, misreading
            is_judged = not (misreading or family.width)
            if is_judged and self._search.flaw_in_reading(case, seen, self._preview):
                misreading = case
        return None, misreading

    def _flaw(self, case: Case, seen: Observation, by_move: bool) -> Flaw | None:
        in_move = self._search.flaw_in_move(case, seen)
        if by_move or in_move:
            return in_move if by_move else None
        return self._search.flaw_in_reading(case, seen, self._preview)

    def _finding(self, case: Case, by_move: bool) -> Finding:
        found: list[tuple[Case, Observation, Flaw]] = []

        def fails(tree: TreeNode) -> bool:
            """Return whether the search fails on this tree in the same way as on the first."""
            other = Case(TreeGame(tree, case.game.has_winners), case.depth)
            flaw = self._flaw(other, seen := self._observe(other), by_move)
            if flaw and (not found or bool(seen.fault) == bool(found[0][1].fault)):
                found.append((other, seen, flaw))
                return True
            return False

        with suppress(_Stopped):
            if fails(case.game.node):
                shrunk(case.game.node, fails)
        if not found:
            message = "fails on a tree, and not when it is asked again. What does it remember?"
            return Finding(f"{self._session.name} {message}", state=case.game)
        others = [*self._cases(self._search.families[0])][:12]
        return tree_findings.written(self._session, self._search, *found[-1], others)

    def _observe(self, case: Case) -> Observation:
        session = self._session
        if job_time() > self._deadline:
            slow = f"takes over {SECONDS_IN_ALL} s for these small trees, so it cannot be judged."
            raise _Stopped(Finding(f"{session.name} {slow}"))
        try:
            data = session.call(SECONDS_FOR_A_TREE, observe, case.game, case.options)
        except Fault as fault:
            raise _Stopped(replace(session.finding_of(fault), state=case.game)) from None
        seen = Observation.unpacked(data)
        if seen.borrows and not session.bundle.installed:
            raise _Stopped(borrowed_by(session.name))
        return seen


def _has_a_depth(config: BotConfig) -> bool:
    return "depth" in bot_options(config.source)
