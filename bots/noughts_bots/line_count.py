"""Rules, with a preference for the cells that lie in the most open lines."""

from collections import Counter

from noughts import Move, State, Turn, optional
from noughts_bots.rule_based import first_sensible, shuffled


def play(state: State, turn: Turn) -> Move:
    """Wins, else blocks, else takes the move in the most open lines, weighted by their marks."""
    me, worth = state.player, worth_of_cells(state)

    def promise(move: Move) -> tuple[float, int]:
        # Only the game knows whether a line is an asset, as in classic, or a trap, as in misère.
        # So its own count of lines comes first, and ours decides where it has no opinion.
        return state.play(move).evaluate(me), worth[state.notation(move)]

    return first_sensible(state, sorted(shuffled(state, turn), key=promise, reverse=True))


def worth_of_cells(state: State) -> Counter[str]:
    """Score each cell by the open lines through it. A line is worth 1, 10, 100… by its marks."""
    cells, worth = optional.cells(state), Counter[str]()
    for line in optional.lines(state):
        marks = [cells[cell] for cell in line if cells[cell]]
        if len(set(marks)) < 2:
            worth.update(dict.fromkeys(line, 10 ** len(marks)))
    return worth
