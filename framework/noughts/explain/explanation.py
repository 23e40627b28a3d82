"""Puts a wrong call into words, with the bot's own numbers."""

from dataclasses import dataclass

from noughts.core import optional
from noughts.core.state import State, side
from noughts.core.wording import listed
from noughts.explain.blame import Blame
from noughts.explain.culprit import Culprit
from noughts.explain.defects import Defect
from noughts.explain.descent import Descent
from noughts.explain.meanings import in_words, standing
from noughts.explain.moves import move_returned
from noughts.explain.source import FunctionSource
from noughts.explain.source_lines import line_of
from noughts.explain.visits import Visit
from noughts.search.call_log import Call
from noughts.search.own_boards import UNKNOWN, Marks, marks_of
from noughts.search.values import written, written_call, written_value

_NOT_ABOUT_THE_RESULT = (
    Defect.BOARD_LEFT_CHANGED,
    Defect.TAKEN_CELL,
    Defect.SEARCHES_ON,
    Defect.WIDE_WINDOW,
    Defect.LEAVES_MOVES_OUT,
)


def explain(blame: Blame, descent: Descent) -> Culprit:
    words, wording = Explanation(blame, descent), blame.wording
    source = FunctionSource(blame.call.function, blame.visit.run.log)
    line = line_of(blame, source)
    fault = " ".join(wording.fault.format(words).split()).replace(" ,", ",")
    function = blame.call.function
    return Culprit(
        function.name,
        function.file,
        line,
        [*blame.visit.run.moves, *words.moves],
        blame.kind.step,
        f"{fault} {words.unjudged}".strip(),
        wording.question.format(words),
        words.state,
        source.excerpt(line),
        words.facts,
        words.children,
    )


@dataclass
class Explanation:
    blame: Blame
    descent: Descent

    def __post_init__(self) -> None:
        self.visit, self.call = self.blame.visit, self.blame.call
        self.run, self.scale = self.visit.run, self.descent.scale
        self.other = self.blame.other or self.visit
        own = self.blame.helper and self.blame.helper.moves
        self.moves = own or self.visit.moves or ()
        self.state: State = self.run.after(self.moves)
        self.name = self.call.function.name
        self.standing, self.mover = standing(self.state), side(self.state, self.state.player)
        self.wrong_mover = side(self.state, self.state.opponent)
        self.played = self.run.log.played

    @property
    def facts(self) -> list[tuple[str, str]]:
        facts = [("The call", self._written_call(self.call))]
        if self.call.has_returned:
            facts.append(("It returned", self._result(self.call)))
        if rule := self.blame.rule:
            facts.append(("It should return", in_words(rule.meaning, rule.asked)))
        elif self.blame.helper and self.blame.kind in (Defect.WRONG_RESULT, Defect.WIN_AS_DRAW):
            facts.append(("It should return", self._should))
        elif self.call is self.visit.call and self.blame.kind not in _NOT_ABOUT_THE_RESULT:
            facts += [("It should return", self._should)] if self.visit.ply else self._right_moves
        if results := [f"{move} → {value}" for move, value in self.children.items()]:
            is_own = self.call is self.visit.call or not self.blame.site
            whose = "Its" if is_own else f"{self.visit.call.function.name}'s"
            facts.append((f"{whose} calls returned", listed(results, ",  ", 12)))
            if self.visit.skipped and self.visit.has_returned:
                facts.append(("No call for", listed(self.visit.skipped, ", ", 12)))
        return facts

    @property
    def children(self) -> dict[str, str]:
        finished = [child for child in self.visit.children if child.has_returned]
        is_about_values = not (self.blame.helper or self.blame.cell)
        return {c.move: self._number(c.value) for c in finished} if is_about_values else {}

    @property
    def _right_moves(self) -> list[tuple[str, str]]:
        moves = self.descent.oracle.right_moves(self.run)
        return [] if self.blame.by_estimates else [("Right moves", listed(moves, ", ", 12))]

    @property
    def _should(self) -> str:
        visit, scale = self.visit, self.scale
        if self.blame.by_estimates:
            best = scale.draw + (scale.best(visit) or 0) * (
                1 if scale.owner(visit) == self.run.me else -1
            )
            return f"{self._number(best)}, by its own evaluation"
        right = self.descent.right_value(visit)
        for_owner = right if scale.owner(visit) == self.run.me else -right
        if scale.exact:
            own = (number for number, score in scale.scores.items() if score == for_owner)
            return self._number(next(own, for_owner * scale.unit))
        if not right and self.descent.oracle.horizons[self.run] and not visit.state.is_over:
            return "neither a win nor a loss, within its depth limit"
        leaves = (
            v for v in self.descent.visits if v.moves and v.state.is_over and v.value is not None
        )
        known = {
            leaf.value
            for leaf in leaves
            if leaf.state.utility(scale.owner(leaf)) == for_owner
            and scale.agrees(scale.value(leaf) or 0, leaf.state.utility(leaf.run.me))
        }
        number = self._number(known.pop() if len(known) == 1 else scale.draw)
        if for_owner and number == self._number(scale.draw):
            number = f"{'more' if for_owner > 0 else 'less'} than {number}"
        return f"{number}, since {self._truth(visit)}"

    def _truth(self, visit: Visit) -> str:
        if visit.state.is_over:
            return standing(visit.state)
        right, me = self.descent.right_value(visit), self.run.me
        if self.scale.exact:
            return f"best play gives {side(visit.state, me)} {self._number(right)}"
        result = (
            f"{side(visit.state, me if right > 0 else 3 - me)} wins" if right else "it is a draw"
        )
        return f"with best play {result}"

    @property
    def outcome(self) -> str:
        if self.call.raised:
            return (self.run.log.error or "raised an error").rstrip(".")
        return f"returns {self._result(self.call)}"

    @property
    def chosen(self) -> str | None:
        return move_returned(self.run, self.other.call, self.descent.runs)

    @property
    def convention(self) -> str:
        if not self.state.winner:
            return ""
        owner = side(self.state, self.scale.owner(self.visit))
        whose = "the player who is to move" if self.scale.convention == "mover" else owner
        return f"The rest of the search takes a high value here to be good for {whose}."

    @property
    def rule_fact(self) -> str:
        assert self.blame.rule
        return self.blame.rule.meaning.fact(self.blame.rule.asked)

    @property
    def rule_question(self) -> str:
        assert self.blame.rule
        return self.blame.rule.meaning.question

    @property
    def better(self) -> str:
        """The best of the moves that the call did not search."""
        best = max if self.state.player == self.run.me else min
        value = self.descent.oracle.value
        return best(self.visit.skipped, key=lambda move: value(self.run, (*self.moves, move)))

    @property
    def odds(self) -> str:
        odds = optional.chances(self.state).items()
        return listed((f"{self.state.notation(m)} with {float(p):.3g}" for m, p in odds), ", ", 6)

    @property
    def no_cut(self) -> str:
        window = self._window(self.visit)
        return f"Its window, {window}, allows no cut there." if window else ""

    @property
    def best_child(self) -> str:
        best = self.scale.best(self.visit)
        child = next((c for c in self.visit.children if self.scale.value(c) == best), None)
        if child is None or best is None:
            return ""
        return f", and the best for {self.mover} is {child.move} ({self._number(child.value)})"

    @property
    def earlier_call(self) -> str:
        window = self._window(self.other)
        return f"after {' '.join(self.other.moves or ())}{f', with {window}' if window else ''}"

    @property
    def passed_window(self) -> str:
        return self._window(self.other)

    @property
    def passed_call(self) -> str:
        return self._written_call(self.other.call)

    @property
    def for_move(self) -> str:
        return f"for {self.other.move} " if self.other.is_one_move_on else ""

    @property
    def truth_below(self) -> str:
        return self._truth(self.other)

    @property
    def right_side(self) -> str:
        return side(self.state, self.other.state.player)

    @property
    def wrong_side(self) -> str:
        return side(self.state, self.other.state.opponent)

    @property
    def board_change(self) -> str:
        call = self.call
        if self.blame.kind is Defect.BAD_BOARD:
            return self._difference(marks_of(self.state), self._board_of(self.other))
        in_place = self._difference(call.board, call.board_after)
        if call.result_board is None:
            return in_place
        if call.board_after != call.board:
            return f"it changes the board that it was given, where {in_place}"
        return f"on the board that it returns, {self._difference(call.board, call.result_board)}"

    def _board_of(self, visit: Visit) -> Marks | None:
        return visit.call.board if visit.moves is None else marks_of(visit.state)

    def _difference(self, before: Marks | None, after: Marks | None) -> str:
        words = {None: "empty", UNKNOWN: "neither X nor O"}
        cells = zip(optional.cells(self.state), before or (), after or (), strict=False)
        changes = [f"{name} is now {words.get(new, new)}" for name, old, new in cells if old != new]
        return listed(changes, ", ", 4) or "no cell has changed"

    @property
    def unjudged(self) -> str:
        """A sentence on the helpers that cannot be judged, since the fault may lie in them."""
        own = self.run.callees[self.call]
        helpers = [call for call in own if call not in self.run.visited and call.returned_at]
        names = {
            c.function.name: 0 for c in helpers if self.descent.helper_faults.helpers.is_unknown(c)
        }
        relies = self.blame.kind.step in ("rules", "leaf", "moves")
        if not (names and (relies or self.blame.kind is Defect.NOT_A_MOVE)):
            return ""
        return f"It also calls {listed(names, ' and ', 3)}, which noughts cannot judge."

    def _window(self, visit: Visit) -> str:
        names = visit.call.function.window if self.scale.window(visit) else None
        return " and ".join(f"{n} = {self._number(visit.call.arguments[n])}" for n in names or ())

    def _number(self, value: float | None) -> str:
        return "None" if value is None else written(value, self.state)

    def _result(self, call: Call) -> str:
        return "a board" if call.result_board else written_value(call.result, self.state)

    def _written_call(self, call: Call) -> str:
        return written_call(call.function.name, call.arguments, self.state)
