"""The coach's advice and the search tree, as the board's script takes them."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from math import log
from typing import Any

from noughts.arena import coach
from noughts.arena.trace import Trace, summary, trace
from noughts.core import layout
from noughts.core.state import State, side
from noughts.views.pictures import browsing, svg, trees


def advice(states: Sequence[State], moves: Sequence[str], names: Sequence[str]) -> dict[str, Any]:
    state = states[-1]
    if state.is_over:
        return asdict(coach.review(states, moves, names))
    verdicts = coach.advise(state)
    best = max(verdict.value for verdict in verdicts.values())
    text = f"Where each move leads for {side(state, state.player)}. "
    if any(verdict.plies and verdict.value for verdict in verdicts.values()):
        text += "Wins and losses count both players' moves. "
    if not all(verdict.exact for verdict in verdicts.values()):
        text += "A number with ? is an estimate, from −100 to +100."
    return {"text": text.strip(), "moves": {m: _label(v, best) for m, v in verdicts.items()}}


def _label(verdict: coach.Verdict, best: float) -> dict[str, Any]:
    words = str(verdict).split()
    short = words[0][0].upper() + "".join(words[2:]) if verdict.exact else "".join(words)
    tone = words[0] if verdict.exact else "estimate"
    return {
        "long": str(verdict),
        "short": short.replace("+", ""),
        "tone": tone,
        "best": verdict.value == best,
    }


def search_tree(state: State, clicks: Sequence[int]) -> dict[str, str]:
    """Alpha-beta's search of a position, with its subtrees opened and closed by these clicks."""
    tree, browser = _searched(state), browsing.Browser()
    sketch = browser.show(trees.folding_for(tree, 2, 11), trees.look_for(tree))
    for key in clicks:
        sketch = browser.click(key)
    title = f"{summary(tree)} Click a position to open or close it."
    return {"title": title, "markup": svg.markup(sketch, "The search tree", browsing.ZOOM)}


@lru_cache(maxsize=2)
def _searched(state: State) -> Trace:
    """As deep as takes a moment."""
    choices = max(2, len(state.legal_moves))
    small = choices <= 9 and len(layout.cells(state)) <= 9
    depth = 9 if small else max(2, min(5, int(log(30_000) / log(choices))))
    return trace(state, f"alpha-beta:depth={depth}", limit=10)
