"""A widget that shows Monte Carlo tree search one phase at a time."""

from contextlib import suppress
from functools import partial
from numbers import Integral

import ipywidgets

from noughts.arena.trace import trace
from noughts.core import layout, optional, solver
from noughts.core.errors import NoughtsError, TooLarge
from noughts.core.optional import has_score
from noughts.core.state import State, side, status
from noughts.core.wording import counted, quoted
from noughts.plugins.built_in import MCTS
from noughts.search.samples import Replay, Simulation, favourite, mean
from noughts.search.tree import Node
from noughts.views.pictures import sampling, trees
from noughts.views.pictures.cards import TreeStyle
from noughts.views.pictures.charts import Series, chart
from noughts.views.pictures.folding import Folding
from noughts.views.pictures.results import captioned
from noughts.views.pictures.sketch import Sketch, beside, passage, stacked
from noughts.views.widgets.parts import Canvas, Panel, Sentence, TreeCanvas, button, row

PHASES = ("Select", "Expand", "Simulate", "Back up")
MOST = 20_000  # simulations


class Explorer(Panel):
    """Replays a trace of the `mcts` bot. `run(n)` and `next_phase()` control it from Python."""

    def __init__(self, state: State, seed: int) -> None:
        self._state, self._seed = state, seed
        self._exact: float | None = None
        with suppress(TooLarge):
            self._exact = solver.solve(state, limit=60_000).value
        self.exploration = ipywidgets.FloatSlider(
            1.4, max=4, step=0.1, description="Exploration", continuous_update=False
        )
        self.exploration.observe(lambda _: self.reset(), "value")
        self._next = button("", self.next_phase)
        self._next.layout.width = "9em"
        runs = [button(f"Run {n:,}", partial(self.run, n)) for n in (1, 10, 100, 1000)]
        self._sentence, self._tree = Sentence(), TreeCanvas()
        self._board, self._terms = Canvas("The board"), Canvas("The UCB terms of each move")
        self._estimate = Canvas("The estimate after each simulation")
        super().__init__(
            row(self._next, *runs, button("Reset", self.reset), self.exploration),
            self._sentence,
            row(self._board, self._terms, self._estimate),
            self._tree,
            Sentence("nx-remarks", trees.MEANS),
        )
        self.reset()

    @property
    def simulations(self) -> int:
        return self._replay.root.visits

    def reset(self) -> None:
        self._recorded: list[Simulation] = []
        self._replay, self._phase = Replay(self._state), 0
        self._tree.browser.choices.clear()
        self._show("The tree is just the root. Step through the first simulation, or run many.")

    def run(self, simulations: int) -> None:
        """Run this many more simulations, and show the resulting tree."""
        with self._sentence.showing_errors():
            if not (isinstance(simulations, Integral) and simulations >= 1):
                raise NoughtsError(f"Run 1 simulation or more, not {quoted(simulations)}.")
            for simulation in self._upcoming(simulations):
                self._replay.back_up(simulation)
            self._phase = 0
            best = favourite(self._replay.root) or self._replay.root
            self._show(
                f"After {counted(self.simulations, 'simulation')} it would play {best.label}, "
                f"with {counted(best.visits, 'visit')} and a mean of {mean(best):.2f}."
            )

    def next_phase(self) -> None:
        with self._sentence.showing_errors():
            (simulation,) = self._upcoming(1)
            phase, self._phase = self._phase, (self._phase + 1) % 4
            node = self._replay.reach(simulation.leaf, grow=phase > 0)
            if phase == 3:
                self._replay.back_up(simulation)
            title = f"Simulation {self.simulations + (phase < 3):,}. {PHASES[phase]}"
            end = simulation.end if phase == 2 else None
            self._show(f"{title}: {_explain(phase, node, simulation.end)}", node, end)

    def _upcoming(self, count: int) -> list[Simulation]:
        """Return the next simulations. A longer search with the same seed repeats a shorter one."""
        wanted = self.simulations + count
        if wanted > MOST:
            raise NoughtsError(f"The explorer goes up to {MOST:,} simulations. Reset it to go on.")
        if wanted > len(self._recorded):
            self._sentence.say("Simulating…")
            total = min(MOST, max(wanted + 100, 2 * len(self._recorded)))
            spec = f"{MCTS}:simulations={total},exploration={self.exploration.value}"
            tree = trace(self._state, spec, seed=self._seed, limit=120)
            if tree.error:
                raise NoughtsError(tree.error)
            self._recorded = tree.simulations
        return self._recorded[self.simulations : wanted]

    def _show(self, text: str, node: Node | None = None, end: State | None = None) -> None:
        state, root = self._state, self._replay.root
        self._next.description = f"Next: {PHASES[self._phase].lower()}"
        path = node.path if node else []
        if end is not None:
            self._board.draw(captioned(end, f"The random game: {status(end)}"))
        else:
            self._board.draw(sampling.heat_map(state, root))
        self._board.layout.display = None if layout.panels(state) else "none"
        weight = self.exploration.value * optional.stakes(state)
        self._terms.draw(sampling.ucb_terms(root, weight, path[1] if len(path) > 1 else None))
        self._estimate.draw(self._convergence())
        if not node:
            path = [root]
            while len(path) < 3 and (best := favourite(path[-1])):
                path.append(best)
        folding = Folding(root, trees.columns(state))
        folding.open_along([root], through=True)
        folding.open_along(path)
        self._tree.show(folding, TreeStyle(state, state.player, True, set(path[1:]), node))
        self._sentence.say(text)

    def _convergence(self) -> Sketch:
        points = list(enumerate(self._replay.estimates, 1)) or [(1, 0.0)]
        points = [*points[: -1 : 1 + len(points) // 300], points[-1]]
        lines = [Series("mean of the most visited move", points[: self.simulations], "x")]
        exact = [] if self._exact is None else [self._exact]
        name = "exact value" if exact else "level (too large to solve)"
        level = [(x, sum(exact)) for x in (1, max(2, self.simulations))]
        lines.append(Series(name, level, "good" if exact else "muted", dashed=True))
        values = [y for _, y in points] + exact if has_score(self._state) else [-1, 1]
        title = f"The estimate for {side(self._state, self._state.player)}"
        return chart(title, "simulations", lines, span=(min(values), max(values)))

    def _sketch(self) -> Sketch:
        panels = beside(self._board.sketch, self._terms.sketch, self._estimate.sketch)
        said, remark = (
            passage(self._sentence.text, panels.width),
            passage(trees.MEANS, panels.width, 9.5, "muted"),
        )
        return stacked(said, panels, self._tree.sketch, remark)

    def __repr__(self) -> str:
        return f"An MCTS explorer. {self._sentence.text}"


def _explain(phase: int, node: Node, end: State) -> str:
    over = node.state is not None and node.state.is_over
    if phase == 0 and node.parent is None:
        return "the root has a move that is not yet tried, so the search stays there."
    if phase == 0:
        line = " ".join(step.label for step in node.path[1:])
        where = "the game is over" if over else "a move is not yet tried"
        return f"taking the highest UCB at each turn leads along {line}, to where {where}."
    if phase == 1:
        return "there is no move to add." if node.visits else f"{node.label} joins the tree."
    if phase == 2:
        how = "the game is already over" if over else "both sides play at random to the end"
        return f"{how}. {status(end)}."
    gains = (f"{end.utility(player):+g} for {side(end, player)}'s moves" for player in (1, 2))
    return f"each position on the path gains a visit and the result: {', '.join(gains)}."
