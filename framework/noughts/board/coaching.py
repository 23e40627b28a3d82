"""The coach's advice, in the form that the board's JavaScript displays."""

from collections.abc import Sequence

from noughts.arena import coach, review
from noughts.board.scene_fields import Advice, MoveLabel
from noughts.core.game import Game
from noughts.core.optional import has_chance
from noughts.core.state import State, side

REVIEWING = 2  # seconds for a whole game


def advice(states: Sequence[State], moves: Sequence[str], names: Sequence[str]) -> Advice:
    state = states[-1]
    if state.is_over:
        game = Game("", [*names], [*moves], state.winner, "rules", states[0])
        found = review.review(game, seconds=REVIEWING / len(states))
        text = f"{found.sentences[0]} {found.luck}".strip()
        return {"text": text, "before": found.worst[0].number if found.worst else None}
    values = coach.advise(state)
    best = max(worth.value for worth in values.values())
    text = f"Where each move leads for {side(state, state.player)}. "
    if any(worth.is_numeric for worth in values.values()):
        kind = "expected result" if has_chance(state) else "final lead"
        text = f"Each move's {kind} for {side(state, state.player)}. "
        text = f"{review.last_turn(states, moves)} {text}"
        text += "" if all(worth.exact for worth in values.values()) else "A ? marks an estimate."
    elif any(worth.plies and worth.value for worth in values.values()):
        text += "Wins and losses count both players' moves. "
    if not all(worth.exact or worth.is_numeric for worth in values.values()):
        text += "A number with ? is an estimate, from −100 to +100."
    return {"text": text.strip(), "moves": {m: _label(v, best) for m, v in values.items()}}


def _label(worth: coach.MoveValue, best: float) -> MoveLabel:
    words = str(worth).split()
    short = words[0][0].upper() + "".join(words[2:]) if worth.exact else "".join(words)
    tone = words[0] if worth.exact else "estimate"
    if worth.is_numeric and worth.exact:
        short, tone = words[0], "win" if worth.value > 0 else "loss" if worth.value else "draw"
    return {
        "long": str(worth),
        "short": short.replace("+", ""),
        "tone": tone,
        "best": worth.value == best,
    }
