"""What fills the slot in `core`: it picks the picture for whatever is shown or saved."""

import base64
from collections.abc import Callable
from typing import Any

from noughts.arena.analysis import Analysis
from noughts.arena.comparison import Comparison
from noughts.arena.matches import Match
from noughts.checking.report import Report
from noughts.core.collector import collector_paused
from noughts.core.display import Path
from noughts.core.game import Game
from noughts.core.solver import Solution
from noughts.core.state import State
from noughts.tournaments.standings import TournamentResult
from noughts.tracing.trace import Excerpt, Trace
from noughts.views.pictures import findings, matplotlib_backend, results, standings, trees
from noughts.views.pictures.sketch import Sketch

_PICTURES: dict[type, Callable[[Any], Sketch]] = {
    State: results.of_state,
    Game: results.of_game,
    Analysis: results.of_analysis,
    Solution: results.of_solution,
    Match: results.of_match,
    Trace: trees.of_trace,
    Excerpt: lambda excerpt: trees.of_trace(excerpt.trace, excerpt.depth, excerpt.width),
    TournamentResult: standings.of_tournament,
    Report: findings.of_report,
    Comparison: trees.of_comparison,
}


def sketch_of(thing: object) -> Sketch:
    return next(draw(thing) for kind, draw in _PICTURES.items() if isinstance(thing, kind))


@collector_paused()
def show(thing: object) -> dict[str, Any]:
    picture = image(sketch_of(thing), str(thing))
    if isinstance(thing, TournamentResult):
        from noughts.views.pages.rendering import render

        png, width = picture["image/png"], picture["metadata"]["image/png"]["width"]
        return picture | {
            "text/html": render("in_notebook.html", result=thing, png=png, width=width)
        }
    if isinstance(thing, Report):
        from noughts.views.widgets.report import ReportView

        return live(ReportView(thing)) | picture
    if isinstance(thing, Comparison):
        from noughts.views.widgets.comparison import ComparisonView  # slow, and seldom needed

        return live(ComparisonView(thing)) | picture
    return picture


@collector_paused()
def save(thing: object, path: Path) -> None:
    matplotlib_backend.save(sketch_of(thing), path)


def image(sketch: Sketch, text: str) -> dict[str, Any]:
    """A picture as Jupyter takes it, with text for where pictures do not show."""
    return {
        "text/plain": text,
        "image/png": base64.b64encode(matplotlib_backend.png(sketch)).decode(),
        "metadata": {"image/png": {"width": round(sketch.width)}},
    }


def live(widget: Any) -> dict[str, Any]:
    """What makes Jupyter show a widget in place of the picture, where it can."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view}
