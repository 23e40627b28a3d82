"""Chooses the picture for each kind of result, and converts it for Jupyter."""

from collections.abc import Callable
from typing import Any

from noughts.arena.analysis import Analysis
from noughts.arena.comparison import Comparison
from noughts.arena.review import Review
from noughts.core.game import Game
from noughts.core.plots import Plot
from noughts.core.solver import Solution
from noughts.core.state import State
from noughts.experiments.result import Match
from noughts.experiments.sweeps import Sweep
from noughts.judge.report import Report
from noughts.search.trace import Excerpt, Trace
from noughts.tournaments.standings import TournamentResult
from noughts.views.pictures import (
    charts,
    experiments,
    findings,
    html,
    images,
    results,
    standings,
    trees,
)
from noughts.views.pictures.sketch import Sketch

_PICTURES: dict[type, Callable[[Any], Sketch]] = {
    State: results.of_state,
    Game: results.of_game,
    Analysis: results.of_analysis,
    Solution: results.of_solution,
    Match: results.of_match,
    Sweep: experiments.of_sweep,
    Review: experiments.of_review,
    Trace: trees.of_trace,
    Excerpt: lambda one: trees.of_trace(one.trace, one.depth, one.width, one.triangles),
    TournamentResult: standings.of_tournament,
    Plot: charts.of_plot,
    Report: findings.of_report,
    Comparison: trees.of_comparison,
}


def sketch_of(thing: object) -> Sketch:
    return next(draw(thing) for kind, draw in _PICTURES.items() if isinstance(thing, kind))


def image(sketch: Sketch, text: str) -> dict[str, Any]:
    """Return a picture as a Jupyter MIME bundle, with `text` as the fallback."""
    kind, data = images.for_a_cell(sketch)
    return {"text/plain": text, kind: data, "metadata": {kind: {"width": round(sketch.width)}}}


def page(sketch: Sketch, picture: dict[str, Any]) -> str:
    """Return a picture as HTML that follows the notebook's theme."""
    (kind,) = picture["metadata"]
    return html.output(sketch, picture["text/plain"], images.address(kind, picture[kind]))
