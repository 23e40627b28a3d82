"""Shows and saves results for `core.display.Shown`."""

from typing import Any

from noughts.arena.comparison import Comparison
from noughts.arena.review import Review
from noughts.core.collector import collector_paused
from noughts.core.display import FilePath
from noughts.judge.report import Report
from noughts.tournaments.standings import TournamentResult
from noughts.views import media
from noughts.views.pictures import files


@collector_paused()
def show(thing: object) -> dict[str, Any]:
    picture = media.image(sketch := media.sketch_of(thing), str(thing))
    if isinstance(thing, Report):
        from noughts.views.widgets.report import ReportView

        return ReportView(thing).live(picture)
    if isinstance(thing, Comparison):
        from noughts.views.widgets.comparison import ComparisonView  # slow, and seldom needed

        return ComparisonView(thing).live(picture)
    if isinstance(thing, Review):
        from noughts.views.widgets.review import ReviewView

        return ReviewView(thing).live(picture)
    page = media.page(sketch, picture)
    if isinstance(thing, TournamentResult):
        from noughts.views.pages.rendering import render

        page = render("in_notebook.html", result=thing, picture=page)
    return picture | {"text/html": page}


@collector_paused()
def save(thing: object, path: FilePath, slide: bool, colour: bool) -> None:
    files.save(media.sketch_of(thing), path, slide, colour)
