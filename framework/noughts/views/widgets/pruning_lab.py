"""A widget that shows how depth, move order and a cache affect alpha-beta."""

from dataclasses import astuple
from functools import lru_cache

import ipywidgets

from noughts.arena.best_case import BestCase
from noughts.arena.move_orders import ORDERS, NodeCounts, OrderExperiment
from noughts.core.state import State, ending
from noughts.core.wording import counted
from noughts.views.pictures.charts import WIDTH, Series, chart
from noughts.views.pictures.sketch import Sketch, beside, passage, stacked
from noughts.views.widgets.parts import Canvas, Panel, PositionPicker, Sentence, button, column, row

DEPTH = 6  # the initial depth
_survey = lru_cache(maxsize=4)(OrderExperiment)


class PruningLab(Panel):
    """Charts the nodes that alpha-beta visits. `rows` holds the counts for each depth."""

    def __init__(self, state: State) -> None:
        self.rows: list[NodeCounts] = []
        self._picker = picker = PositionPicker(state, self._new_position)
        self._chosen_depth = DEPTH  # near the end of a game, the slider may stop short of this
        self._adjusting = False
        deepest = max(1, _survey(state).deepest)
        self.depth = ipywidgets.IntSlider(
            min(DEPTH, deepest), min=1, max=deepest, description="Depth", continuous_update=False
        )
        self.order = ipywidgets.Dropdown(options=ORDERS, description="Move order")
        self.cache = ipywidgets.Checkbox(description="Cache")
        self.depth.observe(lambda _: self._new_depth(), "value")
        for control in (self.order, self.cache):
            control.observe(lambda _: self._count(), "value")
        buttons = row(
            button("Take back", lambda: picker.set(picker.states[:-1] or picker.states)),
            button("Start again", lambda: picker.set(picker.states[:1])),
        )
        self._sentence = Sentence()
        self._nodes, self._cutoffs = Canvas("Nodes by depth"), Canvas("Cut-offs by depth")
        self._table = ipywidgets.HTML().add_class("nx-table")
        controls = column(self.depth, self.order, self.cache, buttons, self._sentence)
        super().__init__(
            row(column(picker), controls), row(self._nodes, self._cutoffs), self._table
        )
        self._count()

    def _new_depth(self) -> None:
        if not self._adjusting:
            self._chosen_depth = self.depth.value
            self._count()

    def _new_position(self) -> None:
        self._adjusting = True
        with self._sentence.showing_errors():
            if not (state := self._picker.states[-1]).is_over:
                self.depth.max = max(1, _survey(state).deepest)
                self.depth.value = min(self._chosen_depth, self.depth.max)
        self._adjusting = False
        self._count()

    def _count(self) -> None:
        state = self._picker.states[-1]
        for widget in (self._nodes, self._cutoffs, self._table):
            widget.layout.display = "none" if state.is_over else None
        if state.is_over:
            self.rows = []
            self._sentence.say(f"There is nothing to search: {ending(state)}.")
            return
        self._sentence.say("Counting…")
        with self._sentence.showing_errors():
            depths = range(1, self.depth.value + 1)
            self.rows = [_survey(state).row(d, self.order.value, self.cache.value) for d in depths]
            self._draw()
            self._explain(_survey(state))

    def _draw(self) -> None:
        def series(name: str, count: str, colour: str) -> Series:
            points = [(one.depth, getattr(one, count)) for one in self.rows]
            return Series(name, points, colour, dashed=count == "best_case")

        lines = [
            series("minimax", "minimax", "o"),
            series("alpha-beta", "alpha_beta", "x"),
            series("Knuth–Moore best case", "best_case", "muted"),
        ]
        self._nodes.draw(chart("Nodes visited", "depth of the search", lines, log=True))
        cutoffs = [series("positions where alpha-beta skipped a move", "cutoffs", "x")]
        self._cutoffs.draw(chart("Cut-offs", "depth of the search", cutoffs))
        self._table.value = _table(self.rows)

    def _explain(self, survey: OrderExperiment) -> None:
        last = self.rows[-1]
        said = [
            f"At depth {last.depth} alpha-beta visits {counted(last.alpha_beta, 'node')}, "
            f"{100 * last.alpha_beta / last.minimax:.3g}% of minimax's {last.minimax:,}."
        ]
        if self.cache.value:
            uncached = survey.row(last.depth, self.order.value, cache=False).alpha_beta
            said.append(f"Without the cache it visits {uncached:,}.")
            if last.alpha_beta < last.best_case <= uncached:
                said.append("The cache takes it below the best case, which assumes no cache.")
        self._sentence.say(f"{' '.join(said)}\n{_explain_best_case(survey.best_case(last.depth))}")

    def _sketch(self) -> Sketch:
        if not self.rows:
            return passage(self._sentence.text, WIDTH)
        charts = beside(self._nodes.sketch, self._cutoffs.sketch)
        return stacked(passage(self._sentence.text, charts.width), charts)

    def __repr__(self) -> str:
        return f"A pruning lab. {self._sentence.text}"


def _explain_best_case(best_case: BestCase) -> str:
    """Return an explanation of how the best case is calculated, so a learner can check it."""
    moves = ", ".join(f"{round(mean, 2):g}" for mean in best_case.branching)
    said = f"The Knuth–Moore best case is {best_case.nodes:,}, with moves per ply of {moves}."
    if broken := best_case.broken_assumptions:
        said += f" Here {' and '.join(broken)}, so it is an estimate that a search may beat."
    if best_case.nodes_if_no_game_ended != best_case.nodes:
        said += (
            " The moves per ply are averages, in which a finished game has no moves. "
            f"Leaving finished games out of them gives {best_case.nodes_if_no_game_ended:,}."
        )
    return said


def _table(rows: list[NodeCounts]) -> str:
    names = "Depth", "Minimax", "Alpha-beta", "Cut-offs", "Best case"
    lines = [[f"<th>{name}</th>" for name in names]]
    lines += [[f"<td>{count:,}</td>" for count in astuple(one)] for one in rows]
    body = "".join(f"<tr>{''.join(line)}</tr>" for line in lines)
    return f"<table>{body}</table>"
