"""For each mistake, what was seen and a question to ask oneself. None gives the answer."""

HINTS = {
    "bound-as-tie": (
        "It had already found a right move, then changed to a later one whose search was cut off. "
        "What does the value of a pruned branch really promise? See how the root treats equal "
        "values."
    ),
    "window-not-swapped": (
        "One side only ever tries a single move, as if its window were empty from the start. Print"
        " α and β one level down. When the signs change, which of the two bounds is the lower?"
        " (A return that is indented into the loop looks just the same.)"
    ),
    "best-starts-at-zero": (
        "It plays as if a player could always have a draw for the asking. What does your loop "
        "return when every move is worse than the one that your best value starts as?"
    ),
    "draw-before-win": (
        "It takes some won games for draws. Can a game have no moves left and a winner too? Look "
        "at the order in which you test for the end."
    ),
    "no-move-when-lost": (
        "It has a move everywhere except where all moves lose. Follow your loop when each value "
        "equals the one that your best value starts as: is a move ever chosen?"
    ),
    "cache-without-bounds": (
        "It is rarely wrong, and then it has reused a position whose earlier search was cut off. "
        "Is the value of such a search still true in another window? What else would the cache "
        "need?"
    ),
    "wrong-side": (
        "It plays well for one side, and helps its opponent when it has the other. Whose point of "
        "view are the scores from, and is that always the player who is choosing?"
    ),
    "too-shallow": (
        "It is right about all that it sees, but it stops before the game does. How many moves "
        "does the punishing line need, and how many does your search make before it stops?"
    ),
    "misses-deadline": (
        "It has no move ready when its time is up. Does every loop end? If the search is just too "
        "large, what could it return when turn.seconds_left runs low?"
    ),
    "mcts-wrong-side": (
        "In its tree, somebody chooses the moves that are best for their opponent. When a result "
        "is backed up, whose result should each node on the path keep?"
    ),
    "mcts-draw-as-loss": (
        "It finds wins, but does not care to save a draw. What does a drawn game add to a node, "
        "and how does that compare with what a lost one adds?"
    ),
    "delays-win": (
        "It sees a win and takes a longer road to it. To your search, is a win in one move worth "
        "any more than a win in five?"
    ),
    "no-deep-cutoffs": (
        "It cuts off on its parent's bound, but not on bounds from higher up. What does the player"
        " three levels above already know, and does that reach this far down?"
    ),
}

SLIPS = {
    "scores-for-the-mover": (
        "It plays as if every won game were lost, its own wins too. In a finished game, who is"
        " state.player? Whose result does the rest of your search expect?"
    ),
    "max-and-min": (
        "It plays as if somebody below the root chose what is worst for themselves. On whose turns"
        " do you take the highest value, and on whose the lowest?"
    ),
}
