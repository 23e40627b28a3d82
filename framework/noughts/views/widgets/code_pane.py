"""Shows the source of a search beside its tree, with the line of the current step marked."""

from typing import NamedTuple

from noughts.explain.source import FunctionSource
from noughts.search.functions import Function
from noughts.search.narration import Step
from noughts.search.trace import Trace
from noughts.search.tree import Place
from noughts.search.values import written_call, written_value
from noughts.views.pages.rendering import render
from noughts.views.widgets.parts import Canvas


class CodeLine(NamedTuple):
    place: Place
    caption: str  # what happens on that line


class CodePane(Canvas):
    """It is hidden if the trace has no calls, as for Monte Carlo search."""

    def __init__(self, tree: Trace) -> None:
        super().__init__("The code")
        self._tree, self.line = tree, ""
        self.layout.display = None if any(tree.sources.values()) else "none"
        self.add_class("nx-code-pane")

    def show(self, step: Step) -> None:
        source, place, caption = list[tuple[int, str]](), Place("", 0), "No call is made here."
        if found := _line_of(step, self._tree):
            place, caption = found
            source = FunctionSource(Function("", *place, [], False), self._tree).excerpt(place.line)
        self.line = dict(source).get(place.line, "").strip()
        values = {"source": source, "line": place.line, "name": "the search", "caption": caption}
        self.markup = render("code_pane.html", **values)


def _line_of(step: Step, tree: Trace) -> CodeLine | None:
    kind, node = step
    if (call := node.call) is None:
        return _line_in_caller(step)
    text = written_call(call.function.name, call.arguments, tree.state)
    start = Place(call.function.file, call.function.line)
    if kind == "enter":
        site = call.called_from if node.parent else None
        return (
            CodeLine(site, f"Line {site.line} calls {text}.")
            if site
            else CodeLine(start, f"{text} begins.")
        )
    if not call.returned_at:
        return CodeLine(start, f"{text} is running.")
    end = start._replace(line=call.returned_at)
    if kind == "cut":
        return CodeLine(node.cut_at or end, f"{text} tries no more moves.")
    return CodeLine(end, f"{text} returns {written_value(call.result, tree.state)}.")


def _line_in_caller(step: Step) -> CodeLine | None:
    """The root has no call of its own if only the function below the root is `@traced`."""
    sites = [child.call.called_from for child in step.node.children if child.call]
    if not (sites and sites[0]):
        return None
    return CodeLine(sites[0], f"Line {sites[0].line} searches each move from here.")
