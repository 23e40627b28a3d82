"""A widget that shows a search one step at a time."""

import ipywidgets

from noughts.core import optional, placement
from noughts.core.collector import collector_paused
from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.search.narration import Narration
from noughts.search.trace import Trace, summary
from noughts.search.tree import Node
from noughts.search.values import written
from noughts.views.pictures import files, trees
from noughts.views.pictures.boards import Notes, figure_for, stressed
from noughts.views.pictures.cards import Stage, TreeStyle
from noughts.views.pictures.folding import Folding
from noughts.views.pictures.node_format import node_format
from noughts.views.pictures.sketch import Sketch, beside, passage, stacked
from noughts.views.widgets.code_pane import CodePane
from noughts.views.widgets.parts import Canvas, Panel, Sentence, TreeCanvas, button, column, row

MOST_SLIDES = 300
CAPTION = 82  # points: room for four lines, so that the tree keeps its place from slide to slide


class Stepper(Panel):
    """Steps through a search. Set `step` from Python, and read `sentence` for what happened."""

    def __init__(self, tree: Trace) -> None:
        self.trace, self._narration = tree, Narration(tree)
        last = len(self._narration.steps) - 1
        whole = Folding(tree.root, 0)
        whole.open_whole(20 * node_format(tree.state).density, 9)
        self._opened = whole.opened  # everything, where the tree is small

        self._slider = ipywidgets.IntSlider(0, max=last, description="Step", readout_format=",d")
        player = ipywidgets.Play(0, max=last, interval=1500, show_repeat=False)
        ipywidgets.jslink((player, "value"), (self._slider, "value"))
        self._slider.observe(lambda _: self._show(), "value")
        controls = row(
            button("Back", lambda: self._move(-1)),
            button("Forward", lambda: self._move(1)),
            button("Skip this subtree", self._skip),
            player,
            self._slider,
        )
        self._sentence, self._numbers = Sentence(), Sentence("nx-numbers")
        self._board, self._tree = (
            Canvas("The position at this step"),
            TreeCanvas(least_width=trees.NARROWEST),
        )
        words, self._code = column(self._sentence, self._numbers), CodePane(tree)
        panes = row(self._tree, self._code, style="nx-panes")
        super().__init__(controls, row(self._board, words), panes)
        self.add_class("nx-stepper")
        self._board.layout.display = None if node_format(tree.state).shows_position else "none"
        self._show()

    @property
    def step(self) -> int:
        return int(self._slider.value)

    @step.setter
    def step(self, number: int) -> None:
        self._slider.value = number if number >= 0 else self.steps + number

    @property
    def steps(self) -> int:
        return len(self._narration.steps)

    def save_steps(self, path: FilePath, *, slide: bool = False, colour: bool = True) -> None:
        """Save a picture of each step, with the same options as `save`.

        A PDF or .tex `path` gets a page for each step. SVG and PNG files are numbered.
        """
        if self.steps > MOST_SLIDES:
            raise NoughtsError(
                f"This search has {self.steps:,} steps, and the limit is {MOST_SLIDES} slides. "
                "Take a later position, or set step and save one at a time."
            )
        now, slides = self.step, []
        for step in range(self.steps):
            self.step = step
            slides.append(self._sketch())
        self.step = now
        files.save_all(slides, path, slide, colour)

    @property
    def sentence(self) -> str:
        return self._sentence.text

    @property
    def line(self) -> str:
        """The line of the search's source that is marked at this step, or ""."""
        return self._code.line

    def _move(self, by: int) -> None:
        self._slider.value += by

    def _skip(self) -> None:
        self.step = max(self.step + 1, self._narration.ends[self._narration.steps[self.step].node])

    def _show(self) -> None:
        with self._sentence.showing_errors(), collector_paused():
            narration, tree = self._narration, self.trace
            step = narration.steps[self.step]
            self._sentence.say(narration.sentence(step))
            numbers = narration.facts(step.node)
            if window := narration.window(step):
                alpha, beta = (written(bound, tree.state) for bound in window)
                whose = "For the node above: " if narration.returns(step) else ""
                numbers = [*numbers, f"{whose}α = {alpha}", f"β = {beta}"]
            self._numbers.say(
                "     ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in numbers)
            )
            self._board.draw(_board(step.node))
            folding = Folding(tree.root, trees.columns(tree.state), dict(self._opened))
            folding.open_along(step.node.path, through=True)
            self._tree.show(folding, self._style(step.node))
            self._code.show(step)

    def _style(self, current: Node) -> TreeStyle:
        narration, now = self._narration, self.step

        def stage(node: Node) -> Stage:
            if narration.begins[node] > now:
                return "ahead"
            return "done" if narration.ends[node] <= now else "open"

        def window(node: Node) -> tuple[float, float] | None:
            if not narration.has_windows:
                return None
            return narration.window_after(node, [c for c in node.children if stage(c) == "done"])

        style = trees.style_for(self.trace)
        style.line = style.line if now == len(narration.steps) - 1 else set()
        style.lit, style.stage, style.window = current, stage, window
        style.last_window = lambda _: None
        style.is_cut = lambda node: narration.ends[node] - narration.depth_first <= now
        return style

    def _sketch(self) -> Sketch:
        width = max(trees.NARROWEST, self._tree.sketch.width)
        words = passage(f"{self.sentence}\n{self._numbers.text}", width - self._board.sketch.width)
        words.height = max(words.height, CAPTION)
        return stacked(beside(self._board.sketch, words), self._tree.sketch)

    def __repr__(self) -> str:
        return f"A stepper. {summary(self.trace)}"


def _board(node: Node) -> Sketch:
    state, sketch = node.state, Sketch()
    if state is not None and node_format(state).shows_position:
        figure = figure_for(state, 96 if len(optional.cells(state)) <= 25 else 170, fold=True)
        before = node.parent.state if node.parent else None
        figure.draw(
            sketch,
            6,
            6,
            Notes(stressed([] if before is None else placement.touched(before, node.label, state))),
        )
        sketch.width, sketch.height = figure.width + 12, figure.height + 12
    return sketch
