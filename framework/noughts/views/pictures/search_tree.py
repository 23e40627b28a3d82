"""Draws the search tree that is shown beside a board."""

from collections.abc import Sequence
from functools import lru_cache
from math import log

from noughts.arena.trace import trace
from noughts.board.scene_fields import TreePicture
from noughts.core import optional
from noughts.core.state import State
from noughts.plugins.built_in import ALPHA_BETA, EXPECTIMAX
from noughts.search.trace import Trace, summary
from noughts.views.pictures import svg, tree_browser, trees


def search_tree(state: State, clicks: Sequence[int]) -> TreePicture:
    """Return the tree of a position's search, after `clicks` have opened or closed subtrees."""
    tree, browser = _searched(state), tree_browser.TreeBrowser()
    sketch = browser.show(trees.folding_for(tree, 2, 11), trees.style_for(tree))
    for key in clicks:
        sketch = browser.click(key)
    title = f"{summary(tree)} Click a position to open or close it."
    return {"title": title, "markup": svg.markup(sketch, "The search tree", tree_browser.ZOOM)}


@lru_cache(maxsize=2)
def _searched(state: State) -> Trace:
    """Return the trace of a search whose depth is limited so that it finishes quickly."""
    choices = max(2, len(state.legal_moves))
    small = choices <= 9 and len(optional.cells(state)) <= 9
    depth = 9 if small else max(2, min(5, int(log(30_000) / log(choices))))
    # A bound such as "≤ 0" would not show why a move loses, so each first move gets its value.
    search = f"{EXPECTIMAX}:" if optional.has_chance(state) else f"{ALPHA_BETA}:exact,"
    return trace(state, f"{search}depth={depth}", limit=10)
