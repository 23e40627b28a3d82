"""The first wrong call as HTML, for a widget or a page."""

from markupsafe import Markup

from noughts.explain.culprit import Culprit
from noughts.views.pages import rendering
from noughts.views.pictures import culprits, svg


def markup(culprit: Culprit) -> Markup:
    """It needs the styles of `culprit.css`."""
    board = Markup(svg.markup(culprits.board(culprit), "The position of that call"))
    return Markup(rendering.render("culprit.html", culprit=culprit, board=board))
