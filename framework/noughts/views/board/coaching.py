"""The coach's advice and the search tree, as the board's script takes them."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from math import log
from typing import Any

from noughts.arena import coach
from noughts.core.state import State, side
from noughts.tracing.trace import summary, trace
from noughts.views.pictures import browsing, svg, trees
from noughts.views.pictures.sketch import Sketch


def advice(
    states: Sequence[State], moves: Sequence[str], names: Sequence[str], wanted: Callable[[], bool]
) -> dict[str, Any]:
    state = states[-1]
    if state.is_over:
        return asdict(coach.review(states, moves, names))
    verdicts = coach.advise(state, wanted)
    best = max(verdict.value for verdict in verdicts.values())
    text = f"Where each move leads for {side(state, state.player)}. "
    if any(verdict.exact and verdict.value for verdict in verdicts.values()):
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


class SearchTree:
    """Alpha-beta's search of a position, as deep as takes a moment."""

    def __init__(self, state: State) -> None:
        choices = len(state.legal_moves)
        depth = 9 if choices <= 9 and len(getattr(state, "cells", ())) <= 9 else 0
        depth = depth or max(2, min(5, int(log(30_000) / log(max(2, choices)))))
        tree = trace(state, f"alpha-beta:depth={depth}", limit=10)
        self._browser = browsing.Browser()
        self.scene = {"title": f"{summary(tree)} Click a position to open or close it."}
        self._show(self._browser.show(trees.folding_for(tree, 2, 11), trees.look_for(tree)))

    def click(self, key: int) -> None:
        self._show(self._browser.click(key))

    def _show(self, sketch: Sketch) -> None:
        self.scene = self.scene | {"markup": svg.markup(sketch, "The search tree", browsing.ZOOM)}
