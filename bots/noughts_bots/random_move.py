"""The bot that every other should beat."""

from noughts import Move, State, Turn


def play(state: State, turn: Turn) -> Move:
    """Plays any legal move."""
    return turn.rng.choice(state.legal_moves)
