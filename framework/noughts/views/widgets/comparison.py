"""A widget that shows two searches side by side."""

from noughts.arena.comparison import Comparison
from noughts.search.trace import summary
from noughts.views.pictures import trees
from noughts.views.pictures.sketch import Sketch
from noughts.views.widgets.parts import Canvas, Panel, Sentence, TreeCanvas, column, row


class ComparisonView(Panel):
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        halves, key = [], Canvas("Key")
        for tree, folding, style in trees.compared(comparison):
            canvas = TreeCanvas(f"The search of {tree.bot}")
            canvas.show(folding, style)
            title, remarks = summary(tree), trees.conventions(tree)
            halves.append(
                column(Sentence("nx-title", title), canvas, Sentence("nx-remarks", remarks))
            )
            drawn = trees.key(folding.item(), style, 280)
            key.draw(max(drawn, key.sketch, key=lambda sketch: len(sketch.texts)))
        super().__init__(Sentence(text=comparison.explanation), row(*halves), key)

    def _sketch(self) -> Sketch:
        return trees.of_comparison(self._comparison)
