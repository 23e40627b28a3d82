"""Renders the first wrong call of a search as HTML, for a widget or a page."""

from markupsafe import Markup

from noughts.explain.culprit import Culprit
from noughts.views.pages import rendering
from noughts.views.pictures import culprits, svg


def markup(culprit: Culprit) -> Markup:
    """Return the call as HTML. The page must include `culprit.css`."""
    board = Markup(svg.markup(culprits.board(culprit), "The position of that call"))
    return Markup(rendering.render("culprit.html", culprit=culprit, board=board))
