"""Names a bot's mistake from how it behaves, and only where the evidence fits."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from noughts.core.optional import is_numeric
from noughts.core.state import State
from noughts.judge.positions import bug_models
from noughts.judge.positions.bug_models import BugModel
from noughts.judge.positions.hints import SLIPS
from noughts.judge.positions.quiz import Answer, Quiz
from noughts.judge.positions.test_set import TestPosition
from noughts.judge.positions.trace_analysis import TraceAnalysis, searched_at


class Diagnosis:
    def __init__(
        self,
        quiz: Quiz,
        answers: Sequence[Answer],
        overview: TraceAnalysis | None,
        whole: bool,
    ) -> None:
        self._quiz, self._overview, self._whole = quiz, overview, whole
        self._answers = [answer for answer in answers if answer.position.solvable]
        self._wrong = [answer for answer in self._answers if answer.wrong]
        self._faulty = [answer for answer in answers if answer.fault]
        if is_numeric(quiz.opening):
            self._overview = None  # the known mistakes show in wins, draws and losses alone

    def of_fault(self, answer: Answer) -> str | None:
        assert answer.fault
        if answer.fault.loading:
            return None
        out_of_time = self._quiz.takes_turn and answer.seconds > 0.8 * self._quiz.clock
        if answer.fault.kind == "time" or out_of_time:
            return "misses-deadline"
        lost = [one for one in self._answers if one.position.value < 0]
        stuck = [one for one in lost if one.fault]
        if len(stuck) == len(self._faulty) >= max(2, len(lost) / 4):
            return "no-move-when-lost"
        if self._has_an_empty_window():
            return "window-not-swapped"
        return "best-starts-at-zero" if self._best_model == "best-starts-at-zero" else None

    def of_wrong_moves(self) -> str | None:
        overview = self._overview
        if overview is None or overview.tree.nodes == 1:
            return None
        if overview.samples:
            return self._sampling_mistake(overview)
        if overview.ignores_results:
            return "draw-before-win"
        if overview.horizon and self._sees_all_within(overview.horizon):
            return "too-shallow"
        if overview.horizon:  # a depth limit, or a best value that starts at 0, moves alike
            return None if self._best_model == "best-starts-at-zero" else self._best_model
        if self._has_an_empty_window():
            return "window-not-swapped"
        if found := self._best_model:
            return found
        if self._trusts_cached_bounds(overview):
            return "cache-without-bounds"
        return "bound-as-tie" if self._takes_bounds_for_ties() else None

    def hint(self) -> str:
        """For wrong moves that fit no named mistake."""
        return SLIPS.get(self._fitting(bug_models.hinted_models()) or "", "")

    @cached_property
    def _best_model(self) -> str | None:
        return self._fitting(bug_models.models())

    def _fitting(self, candidates: Iterable[BugModel]) -> str | None:
        if not (self._whole and self._overview) or self._overview.tree.nodes == 1:
            return None
        fit, mistake = max((model.fit(self._answers), model.mistake) for model in candidates)
        return mistake if fit >= 0.9 else None

    @cached_property
    def _failures(self) -> list[tuple[TestPosition, TraceAnalysis]]:
        """Traces of a spread of its wrong moves, where a fresh run makes one again."""
        some = self._wrong[: len(self._wrong) * 9 // 10 + 1]
        found = []
        for answer in some[:: 1 + len(some) // 20]:
            tree = self._quiz.trace(answer.position)
            if (
                tree
                and not tree.error
                and tree.state.notation(tree.move) not in answer.position.right
            ):
                found.append((answer.position, TraceAnalysis(tree)))
        return found

    def _has_an_empty_window(self) -> bool:
        """Unswapped, the window is empty for one side, which tries one move, and else wide.

        A search that fails hard hands the wide side an endless value, so that it too stops at the
        first move that does not end the game.
        """
        if not self._overview or self._overview.samples:
            return False
        trees = [self._overview, *(evidence for _, evidence in self._failures)]
        for own_turn in (True, False):
            empty = [node for evidence in trees for node in evidence.choosing(own_turn)]
            wide = [(e, n) for e in trees for n in e.choosing(not own_turn)]
            if len(empty) < 3 or any(len(node.children) > 1 for node in empty):
                continue
            soft = all(not n.skipped or e.believed(n, n.player) > 0 for e, n in wide)
            hard = all(not child.children for _, n in wide for child in n.children[:-1])
            if (soft or hard) and any(len(node.children) > 1 for _, node in wide):
                return True
        return False

    def _sees_all_within(self, horizon: int) -> bool:
        """Every failure is beyond its depth limit, which may fall just before the last result."""
        return any(
            all(_excusable(answer, model) for answer in self._wrong)
            for depth in {horizon, max(1, horizon - 1)}
            for model in [BugModel("too-shallow", depth=depth)]
        )

    def _takes_bounds_for_ties(self) -> bool:
        """It proves a right move, and then plays a later one that it never finished searching."""
        cut_short = 0
        for position, evidence in self._failures:
            children = evidence.tree.root.children
            played = [child for child in children if child.move == evidence.tree.move]
            proven = [child for child in children if evidence.proven[child][0] >= position.value]
            if not (played and proven):
                return False
            if played[0].children and searched_at(played[0]) < min(map(searched_at, proven)):
                return False
            low, high = evidence.proven[played[0]]
            cut_short += low < high or bool(played[0].skipped)
        return cut_short >= max(2, len(self._failures) / 5)

    def _trusts_cached_bounds(self, overview: TraceAnalysis) -> bool:
        """Rare failures, each where it reused the value of a search that had been cut short."""
        rare = len(self._wrong) < 0.05 * len(self._answers)
        each = all(evidence.reuses_a_bound for _, evidence in self._failures)
        return rare and each and overview.reuses_a_bound

    def _sampling_mistake(self, overview: TraceAnalysis) -> str | None:
        """Too few simulations err everywhere; a wrong back-up errs in positions of one kind."""
        if overview.playouts < 40 or not self._whole:
            return None
        small = [
            answer for answer in self._answers if answer.move and len(answer.position.outcomes) <= 5
        ]
        throws_wins = _rate(small, _win_at_stake)
        throws_draws = _rate(small, _only_a_draw_at_stake)
        gambles = _rate(small, _tempts_a_gamble)
        if throws_draws > 0.25 and throws_wins < 0.08:
            return "mcts-draw-as-loss"
        return "mcts-wrong-side" if throws_wins > 0.2 or gambles > 0.5 else None

    def misses_deep_cutoffs(self) -> bool:
        if not (self._whole and self._overview and self._overview.tree.pruned):
            return False
        if self._overview.samples or self._overview.open_leaves:
            return False
        taken = self._overview.cuts_taken()
        shallow, deep = taken["shallow"], taken["deep"]
        return len(deep) >= 10 and bool(shallow) and all(shallow) and sum(deep) < 0.8 * len(deep)


def _excusable(answer: Answer, model: BugModel) -> bool:
    return answer.move in model.choices(answer.position)


def _rate(answers: Sequence[Answer], among: Callable[[TestPosition], bool]) -> float:
    """How often it plays a losing move, in positions of one kind."""
    chosen = [(answer.position, answer.move or "") for answer in answers if among(answer.position)]
    lost = sum(position.outcomes[move].value < 0 for position, move in chosen)
    return lost / len(chosen) if len(chosen) >= 10 else 0


def _tempts_a_gamble(position: TestPosition) -> bool:
    """The moves that draw can never win, and one that loses would win if the opponent helped."""
    me = position.state.player
    hopeful = {move for move in position.outcomes if _could_win(position.after(move).state, me)}
    return position.value == 0 and bool(hopeful) and hopeful.isdisjoint(position.right)


def _win_at_stake(position: TestPosition) -> bool:
    """A win that is not immediate, beside a losing move that would win if the opponent helped."""
    if position.value <= 0 or position.outcomes[position.right[0]].plies == 1:
        return False
    losing = [move for move, outcome in position.outcomes.items() if outcome.value < 0]
    return any(_could_win(position.after(move).state, position.state.player) for move in losing)


def _only_a_draw_at_stake(position: TestPosition) -> bool:
    """A draw to hold, with no win to hope for even from an opponent's blunders."""
    matters = position.value == 0 and len(position.right) < len(position.outcomes)
    return matters and not _could_win(position.state, position.state.player)


def _could_win(state: State, player: int) -> bool:
    if state.is_over:
        return state.winner == player
    return any(_could_win(state.play(move), player) for move in state.legal_moves)
