"""Tries a search on generated trees, and finds the smallest on which it fails."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice

from noughts.judge.observation import Observation, observe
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
ENOUGH_DEPTH = 9  # for the highest tree
_LOOKUPS = "AttributeError", "KeyError"
NO_BOARD = "It is tried on trees, which have no board. Does it use only what every game has?"
TAKES_TURNS = (
    "goes wrong on a tree in which a player moves twice in a row. That is not asked here, but some "
    "games have extra turns. Does it ask state.player at every node?"
)


class _Stopped(Exception):
    """No more trees are worth trying, and nothing is earned."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class Trial:
    def __init__(self, search: Algorithm, session: Session, has_extra_turns: bool) -> None:
        self._search, self._session, self._has_extra_turns = search, session, has_extra_turns
        self._skips_the_root, self._on_reading = False, ""
        self._tried, self._deadline = 0, job_time() + SECONDS_IN_ALL

    def run(self) -> Report:
        try:
            self._require_a_search()
            return self._report()
        except _Stopped as stop:
            return self._session.report(f"tried as {self._search.title}", stop.finding)

    def _require_a_search(self) -> None:
        session, depth = self._session, self._search.depths[-1]
        has_a_depth, default = session.call(SECONDS_FOR_A_TREE, _depth_option)
        if depth and not has_a_depth:
            wanted = f"def {session.name}(state, depth=3)"
            raise _Stopped(Finding(f"{session.name} has no option `depth`, as in {wanted}."))
        # A default of 0 counts the moves made so far, and is no limit.
        self._full_depth = ENOUGH_DEPTH if 0 < default < ENOUGH_DEPTH else None
        cases = [Case(game, depth) for game in games_of(FULL_SEARCH[0], session.seed)[:6]]
        looks = [self._observe(case) for case in cases]
        if not any(path for seen in looks for _, path in seen.reads):
            raise _Stopped(self._without_a_search(looks[0].fault))
        deep = games_of(FULL_SEARCH[1], session.seed)[-1]
        if self._search.may_skip_the_root():
            reads = {limit: self._observe(Case(deep, limit)).reads for limit in (1, 2)}
            reached = [max((len(path) for _, path in one), default=0) for one in reads.values()]
            self._skips_the_root = reached == [2, 3]
        self._preview = Preview.of(deep.node, self._observe(Case(deep, depth)))

    def _without_a_search(self, fault: Fault | None) -> Finding:
        if not fault:
            message = (
                f"{self._session.name} chooses its move without looking at any other position."
            )
            return Finding(message).name_mistake("no-search")
        finding = self._session.finding_of(fault)
        return replace(finding, hint=NO_BOARD) if fault.error in _LOOKUPS else finding

    def _families(self) -> list[Family]:
        """Without extra turns, a family that is about nothing else is left out."""
        if self._has_extra_turns:
            return list(self._search.families)
        kept = (one for one in self._search.families if one.chance or not one.extra_turns)
        return [replace(family, extra_turns=0) for family in kept]

    def _with_option(self, case: Case) -> Case:
        if case.depth is None:
            return case._replace(option=self._full_depth)
        return case._replace(option=case.depth - self._skips_the_root)

    def _advice(self) -> Iterator[Finding]:
        name = self._session.name
        if self._on_reading:
            yield Finding(f"{name} {self._on_reading}", advice=True)
        families = (one for one in self._search.families if one.extra_turns and not one.chance)
        for family in () if self._has_extra_turns else families:
            with suppress(_Stopped):
                cases = islice(self._cases(family), 20)
                if any(self._search.flaw_in_move(one, self._observe(one)) for one in cases):
                    yield Finding(f"{name} {TAKES_TURNS}", advice=True)

    def _report(self) -> Report:
        search, criteria = self._search, list[Criterion]()
        wrong_moves, misreadings = list[tuple[Family, Case]](), list[Case]()
        for family in (families := self._families()):
            wrong_move, misreading = self._first_failures(family)
            name = f"It plays the right move in games {family.name}"
            criteria.append(Criterion(name, wrong_move is None))
            if wrong_move:
                wrong_moves.append((family, wrong_move))
            elif misreading:
                misreadings.append(misreading)
        plays = len(wrong_moves) < len(families)
        reading = search.reading + (
            "" if plays else " (this earns points only if it also plays right moves)"
        )
        further = list(search.further_criteria(self._observe))
        weight = 1 if further else len(criteria)
        criteria.append(Criterion(reading, plays and not misreadings, weight))
        criteria += [replace(one, passed=one.passed and plays) for one, _ in further]
        scope = f"tried as {search.title} on {self._tried:,} generated trees"
        findings = [self._finding(case, by_move=True) for _, case in wrong_moves[:1]]
        if wrong_moves and not findings[0].hint:
            findings[0].hint = wrong_moves[0][0].hint
        if misreadings:
            smallest = min(misreadings, key=lambda case: case.game.node.size)
            findings.append(self._finding(smallest, by_move=False))
        findings += [finding for one, finding in further if plays and not one.passed]
        findings = findings or list(self._advice())
        return self._session.report(scope, *findings, criteria=criteria)

    def _cases(self, family: Family) -> Iterator[Case]:
        depths = (depth and depth + self._skips_the_root for depth in self._search.depths)
        cases = map(Case, games_of(family, self._session.seed), cycle(depths))
        return map(self._with_option, cases)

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
            elif is_judged and not self._on_reading:
                self._on_reading = self._search.advice_on_reading(case, seen, self._preview)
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
            if case.game.node.alternates and not tree.alternates:
                return False
            other = case._replace(game=TreeGame(tree, case.game.has_winners))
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
        session, case = self._session, self._with_option(case)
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


def _depth_option(config: BotConfig) -> tuple[bool, int]:
    """Return whether the bot has the option `depth`, and its default if that is a whole number."""
    option = bot_options(config.source).get("depth")
    default = config.values.get("depth", option and option.default)
    return option is not None, default if isinstance(default, int) else 0
