"""The mistakes that a report can name."""

from typing import NamedTuple


class Mistake(NamedTuple):
    title: str  # for the teacher's page about the whole class
    hint: str = ""  # for the learner: what was seen, and a question that does not give the answer


MISTAKES = {
    "bound-as-tie": Mistake(
        "A bound taken for a tie",
        "It had already found a right move, then changed to a later one whose search was cut off. "
        "What does the value of a pruned branch promise? How does the root treat equal values?",
    ),
    "window-not-swapped": Mistake(
        "The window negated but not swapped",
        "One side only ever tries a single move, as if its window were empty from the start. Print"
        " α and β one level down. When the signs change, which of the two bounds is the lower?",
    ),
    "best-starts-at-zero": Mistake(
        "The best value starts at zero",
        "It plays as if a player could always have a draw. What does your loop return when every "
        "move is worse than the one that your best value starts as?",
    ),
    "draw-before-win": Mistake(
        "A win taken for a draw",
        "It takes some won games for draws. Can a game have no moves left and a winner too? Look "
        "at the order in which you test for the end.",
    ),
    "no-move-when-lost": Mistake(
        "No move in a lost position",
        "It has a move everywhere except where all moves lose. Follow your loop when each value "
        "equals the one that your best value starts as: is a move ever chosen?",
    ),
    "cache-without-bounds": Mistake(
        "Bounds cached as exact values",
        "It has reused the value of a position whose earlier search was cut off. Is the value of "
        "such a search still true in another window? What else would the cache need?",
    ),
    "wrong-side": Mistake(
        "Scores for the wrong side",
        "It plays well for one side, and helps its opponent when it has the other. Whose point of "
        "view are the scores from, and is that always the player who is choosing?",
    ),
    "too-shallow": Mistake(
        "Too shallow a search",
        "It is right about all that it sees, but it stops before the game does. How many moves "
        "does the punishing line need, and how many does your search make before it stops?",
    ),
    "misses-deadline": Mistake(
        "No move in time",
        "It has no move ready when its time is up. Does every loop end? If the search is just too "
        "large, what could it return when turn.seconds_left runs low?",
    ),
    "delays-win": Mistake(
        "A slower win than necessary",
        "It sees a win and takes a longer road to it. To your search, is a win in one move worth "
        "any more than a win in five?",
    ),
    "no-deep-cutoffs": Mistake(
        "Shallow cutoffs only",
        "It misses a cutoff whose bound comes from further up than the parent. Do both α and β "
        "reach each call?",
    ),
    "mcts-wrong-side": Mistake(
        "Results counted for the wrong player",
        "In its tree, somebody chooses the moves that are best for their opponent. When a result "
        "is backed up, whose result should each node on the path keep?",
    ),
    "mcts-draw-as-loss": Mistake(
        "A draw counted as a loss",
        "It finds wins, but does not try to save a draw. What does a drawn game add to a node, "
        "and how does that compare with what a lost one adds?",
    ),
    "flat-rollouts": Mistake(
        "Flat rollouts, with no tree",
        "Flat rollouts give each move an equal share, whatever its results. Does each simulation "
        "add a node, and do the results so far decide where the next simulation goes?",
    ),
    "no-exploration": Mistake("No exploration", "What draws it to a move that has few visits?"),
    "no-search": Mistake(
        "No search",
        "It is tried on trees that it has never seen, which have no cells and no board. So a table "
        "of answers, or rules for one game, earn nothing here. Search with state.legal_moves, "
        "state.play and state.utility.",
    ),
    "not-own-work": Mistake("Not the student's own work"),
    "skips-leaves": Mistake("Leaves left unread that could matter"),
    "misses-cutoffs": Mistake("Cutoffs missed"),
    "too-deep": Mistake("A search beyond the depth limit"),
}


def described(name: str) -> Mistake:
    """Return the entry for a name. A plugin's own name is its title too."""
    return MISTAKES.get(name) or Mistake(name.replace("-", " ").capitalize())
