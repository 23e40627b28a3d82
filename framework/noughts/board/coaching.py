"""The coach's advice, as the board's script takes it."""

from collections.abc import Sequence

from noughts.arena import coach
from noughts.board.scene_fields import Advice, MoveLabel
from noughts.core.state import State, side


def advice(states: Sequence[State], moves: Sequence[str], names: Sequence[str]) -> Advice:
    state = states[-1]
    if state.is_over:
        review = coach.review(states, moves, names)
        return {"text": review.text, "before": review.before}
    verdicts = coach.advise(state)
    best = max(verdict.value for verdict in verdicts.values())
    text = f"Where each move leads for {side(state, state.player)}. "
    if any(verdict.plies and verdict.value for verdict in verdicts.values()):
        text += "Wins and losses count both players' moves. "
    if not all(verdict.exact for verdict in verdicts.values()):
        text += "A number with ? is an estimate, from −100 to +100."
    return {"text": text.strip(), "moves": {m: _label(v, best) for m, v in verdicts.items()}}


def _label(verdict: coach.Verdict, best: float) -> MoveLabel:
    words = str(verdict).split()
    short = words[0][0].upper() + "".join(words[2:]) if verdict.exact else "".join(words)
    tone = words[0] if verdict.exact else "estimate"
    return {
        "long": str(verdict),
        "short": short.replace("+", ""),
        "tone": tone,
        "best": verdict.value == best,
    }
