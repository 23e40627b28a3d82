"""The marks for the sections of a rubric that judge a submission's one bot."""

from contextlib import closing
from dataclasses import replace
from pathlib import PurePath

from noughts.core.errors import SetupError
from noughts.core.game import Game
from noughts.core.progress import Progress
from noughts.core.wording import for_any_shell
from noughts.grading.grades import TITLES, Mark
from noughts.grading.rubric import Rubric
from noughts.judge.expectation import example_in
from noughts.judge.positions.move_check import MoveCheck
from noughts.judge.report import Finding, Report
from noughts.runners.bundle import BotBundle
from noughts.runners.pool import RunnerPool
from noughts.runners.runner import MEMORY
from noughts.tournaments import executors
from noughts.tournaments.standings import points_taken
from noughts.tournaments.tournament import Format, Tournament

# The share of the points or None to hold them, the reason, and a note for the teacher.
PartResult = tuple[float | None, str, str]


class BotMarker:
    function = ""

    def __init__(self, rubric: Rubric, memory: int, carry_on: Progress) -> None:
        self._rubric, self._memory, self._carry_on = rubric, memory, carry_on
        self.blanks = [
            Mark(name, part["points"], TITLES[name]) for name, part in rubric.bot_parts.items()
        ]
        self.matches = ["match"]

    def try_out(self) -> None:
        """A game from each side, before anybody's mark rests on it."""
        if opponent := self._rubric.opponent:
            self._games(opponent, 2, trial=True)
            pool = RunnerPool(self._rubric.setup.opening, self._memory)
            with closing(pool), pool.runner(opponent) as runner:
                runner.load()
                for skip in runner.skipped():
                    if skip.matters:
                        raise SetupError(f"The rubric's opponent is at fault, in {skip.sentence}")

    def marks(self, bundle: BotBundle) -> list[Mark]:
        if example := example_in(bundle):
            return [
                replace(one, remark=example.message, note=example.message) for one in self.blanks
            ]
        rubric, parts = self._rubric, self._rubric.bot_parts
        judged = "perfect" in parts or "nodes" in parts
        move_check = MoveCheck(rubric.setup, judged, rubric.seconds, rubric.seed, self._memory)
        report = move_check.run(bundle, self._carry_on)
        results, command = self._results(bundle, report), self._command(bundle, judged)
        marks = []
        for blank in self.blanks:
            share, remark, note = results.get(blank.part) or (0, *results["legal"][1:])
            facts = replace(blank, share=share or 0, held=share is None, remark=remark)
            marks.append(
                replace(facts, note=note or results["legal"][2], report=report, command=command)
            )
        return marks

    def _results(self, bundle: BotBundle, report: Report) -> dict[str, PartResult]:
        parts = self._rubric.bot_parts
        failures = [finding for finding in report.findings if not finding.advice]
        faults = [finding for finding in failures if finding.played is None and not report.legal]
        legal = faults[0].message if faults else "Every move was legal and in time."
        note = legal.splitlines()[0] if faults else ""
        results: dict[str, PartResult] = {"legal": (report.legal, legal, note)}
        if "perfect" in parts:
            results["perfect"] = self._perfect(report, failures)
        if "nodes" in parts:
            results["nodes"] = self._nodes(report)
        # One that fails here and there may still win games. One that cannot load, or hangs, cannot.
        plays = report.legal or (faults[0].state and faults[0].mistake != "misses-deadline")
        if "match" in parts and plays:
            results["match"] = self._match(bundle)
        return results

    def _command(self, bundle: BotBundle, judged: bool) -> str:
        rubric = self._rubric
        words = ["noughts", "check", PurePath(bundle.spec).name.rstrip(":")]
        words += ["--variant", rubric.variant]
        words += [] if judged else ["--expect", "legal"]
        words += ["--seconds", f"{rubric.seconds}"] if rubric.seconds else []
        words += ["--seed", f"{rubric.seed}"] if rubric.seed else []
        words += ["--memory", f"{self._memory}"] if self._memory != MEMORY else []
        return for_any_shell(words)

    def _perfect(self, report: Report, failures: list[Finding]) -> PartResult:
        if not failures:
            return 1, f"It was {report.scope}.", ""
        if not self._rubric.bot_parts["perfect"]["partial"]:
            return 0, failures[0].message, ""
        share = min(report.accuracy, 0.99)
        how_far = f"It is {share:.0%} of the way from random to perfect."
        return share, f"{failures[0].message} {how_far}", ""

    def _nodes(self, report: Report) -> PartResult:
        if not report.passed:
            return False, "The node budget counts only for a bot that plays perfectly.", ""
        if (effort := report.effort) is None:
            remark = "Its search could not be counted."
            return None, remark, remark
        part = self._rubric.bot_parts["nodes"]
        usual = max(0.3 * effort.minimax, effort.alpha_beta)
        most, note = part["most"] or usual, ""
        if effort.is_reduced and most > usual:  # the rubric's figure is for a larger position
            most = usual
            if effort.nodes > most:
                remark = (
                    "Its search is too slow to be counted in the position that the budget is for."
                )
                return None, remark, remark
        remark, own_pruning = (
            f"{effort} The budget is {most:,.0f}.",
            effort.prunes and not effort.borrows,
        )
        if effort.nodes > most:
            return False, remark, note
        if not own_pruning:
            note = effort.remark
            if part["prunes"]:
                return False, f"{remark} This part asks for pruning of its own.", note
        return True, remark, note

    def _games(self, bundle: BotBundle, count: int, trial: bool = False) -> list[Game]:
        """Against the rubric's opponent, which must not forfeit. In a `trial`, it plays itself."""
        rubric, opponent = self._rubric, self._rubric.bot_parts["match"]["opponent"]
        assert rubric.opponent
        # Under one name for all, every student gets the same openings and the same seeds.
        bundles = {"It": replace(bundle, name="It"), opponent: rubric.opponent}
        with closing(executors.LocalExecutor(rubric.setup.opening, self._memory, 1)) as executor:
            rules = Format(count, None, rubric.seconds or 1, rubric.seed)
            games = Tournament(rubric.setup, bundles, rules, executor, None, self._carry_on).run()
        for game in games:
            if game.reason and game.winner and (trial or game.players[game.winner - 1] == "It"):
                raise SetupError(f"The rubric's opponent, {opponent}, is at fault. {game.reason}")
        return games

    def _match(self, bundle: BotBundle) -> PartResult:
        part = self._rubric.bot_parts["match"]
        games = self._games(bundle, part["games"])
        score = points_taken(games)["It", part["opponent"]] / len(games)
        remark = f"It scored {score:.0%} in {len(games)} games against {part['opponent']}"
        remark += f", and needed {part['score']:.0%}."
        reason = next((game.reason for game in games if game.reason), "")
        return score >= part["score"], f"{remark} {reason}".strip(), ""
