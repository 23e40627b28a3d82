"""The kinds of wrong call, each with its step, its description and a question for the learner."""

from enum import Enum

from noughts.explain.culprit import Step


class Defect(Enum):
    """In `fault` and `question`, the fields are the attributes of an `Explanation`."""

    def __init__(self, step: Step, fault: str, question: str) -> None:
        self.step, self.fault, self.question = step, fault, question

    WRONG_RULE = (
        "rules",
        "Here {0.name} {0.outcome}, but {0.rule_fact}.",
        "{0.rule_question}",
    )
    PAST_THE_END = (
        "rules",
        "Here {0.standing}, but {0.name} searches on.",
        "How does it find out that a game is over, and does that test notice this board?",
    )
    MISSED_END = (
        "rules",
        "Here {0.standing}, but {0.name} does not stop as it does at other finished games. It "
        "goes on with no move to search, and {0.outcome}.",
        "In which ways can a game end, and which of them does it test for?",
    )
    BAD_BOARD = (
        "rules",
        "With {0.mover} to move, {0.name} passes down a board that no single move leads to: "
        "{0.board_change}.",
        "Which mark does it put down, and where? Is the board as it was before each move is tried?",
    )
    BOARD_LEFT_CHANGED = (
        "rules",
        "When {0.name} returns, its caller's board has changed: {0.board_change}.",
        "What must happen to a move once it has been searched, on every way out of the function?",
    )
    BAD_BOARD_HELPER = (
        "rules",
        "After this call of {0.name} the search has the wrong board: {0.board_change}.",
        "Which cell should it change, to what, and on which copy of the board?",
    )
    TURN_NOT_RESTORED = (
        "rules",
        "After this call of {0.name} the cells are as they were, but the next move that is tried "
        "is made for {0.wrong_mover}, where it is {0.mover}'s turn.",
        "What does making a move change, besides a cell? Is all of that put back?",
    )
    HELPER_RAISED = (
        "rules",
        "Here {0.name} {0.outcome}.",
        "What does each name on this line hold in this call, and where was it set?",
    )
    NO_RESULT = (
        "rules",
        "Here {0.name} ends without returning anything, and its caller uses the result.",
        "What should its caller get from it, and which line hands that back?",
    )
    SHARED_KEY = (
        "leaf",
        "Here {0.name} {0.outcome}, as it did for another position, {0.earlier_call}. The search "
        "then takes that position's value, which is not this one's.",
        "What differs between the two positions, and does that show in the result?",
    )
    WRONG_RESULT = (
        "leaf",
        "Here {0.standing}, but {0.name} {0.outcome}. {0.convention}",
        "Whose result does this line give, and whose do the calls above it expect?",
    )
    WIN_AS_DRAW = (
        "leaf",
        "Here {0.standing}, but {0.name} {0.outcome}, as it would for a draw.",
        "Which of its tests for the end is the first that this board passes, and what is returned?",
    )
    STOPS_EARLY = (
        "leaf",
        "The game is not over, but {0.name} {0.outcome} without searching a move.",
        "Which test sends it to this line, and is what that test believes true of this board?",
    )
    WRONG_ESTIMATE = (
        "leaf",
        "This is its depth limit, where {0.name} {0.outcome}. That is not the game's estimate for "
        "the player whose values the search passes up.",
        "Where does this number come from, and for which player is it?",
    )
    SCORES_IN_PLACE = (
        "leaf",
        "Here {0.better} ends the game, which {0.name} scores with no call. It {0.outcome}.",
        "How does it score a move that ends the game, and for whom?",
    )
    REUSED_BOUND = (
        "leaf",
        "Without a search, {0.name} {0.outcome}, as it did for this position {0.earlier_call}. "
        "That search was cut off, so its result was only a bound.",
        "What does a search that was cut off prove, and is that enough in another window?",
    )
    REUSED_SHALLOW = (
        "leaf",
        "Without a search, {0.name} {0.outcome}, as it did for this position {0.earlier_call}. "
        "That search was given less depth than this one.",
        "When does a stored value still hold, and what would the table need to keep to tell?",
    )
    TAKEN_CELL = (
        "moves",
        "Here {0.name} tries {0.blame.cell}, which is already taken.",
        "Where do the moves that it tries come from, and are they the moves of this board?",
    )
    SKIPS_MOVES = (
        "moves",
        "Here {0.name} never searches {0.better}, which is better for {0.mover} than all that it "
        "did search. {0.no_cut}",
        "What ends the loop, or keeps that move out of it? When may a move be left out?",
    )
    LEAVES_MOVES_OUT = (
        "moves",
        "Here {0.name} never searches {0.better}.",
        "What ends the loop, or keeps that move out of it?",
    )
    SEARCHES_ON = (
        "moves",
        "Here {0.name} goes on to {0.other.move}, though no result there can change the move.",
        "What does this call know of what each player is sure of, and when does its loop stop?",
    )
    WIDE_WINDOW = (
        "call",
        "Here {0.name} passes down {0.passed_window} {0.for_move}, which is wider than what has "
        "been found so far.",
        "What is each player already sure of here, and does that reach the call?",
    )
    NARROW_WINDOW = (
        "call",
        "Here {0.name} passes down {0.passed_window}, which the values found so far do not "
        "justify. With that window, the call {0.for_move}misses the true value: {0.truth_below}.",
        "What is each player already sure of here, and which of α and β should carry it down?",
    )
    NARROW_DEFAULTS = (
        "call",
        "Its caller leaves the window to {0.name}, which begins with {0.passed_window}.",
        "What is each player sure of before anything has been searched?",
    )
    WRONG_SIDE = (
        "call",
        "Here {0.name} calls {0.passed_call} {0.for_move}, which then acts for {0.wrong_side}, "
        "though it is {0.right_side}'s turn there.",
        "Whose turn is it in the position that is passed down, and what tells the call so?",
    )
    SAME_POSITION = (
        "call",
        "Here {0.name} passes down its own position, with no move played, again and again.",
        "Where is the move made, and is it the position after that move that is passed down?",
    )
    WRONG_BACKUP = (
        "backup",
        "The calls that {0.name} makes here are right{0.best_child}. But it {0.outcome}.",
        "Follow it by hand with these results: how does it get from them to what it returns?",
    )
    WRONG_MEAN = (
        "backup",
        "Here chance moves next: {0.odds}. The calls that {0.name} makes are right, but it "
        "{0.outcome}.",
        "Nobody chooses here. How much should each of these results count?",
    )
    STARTS_AT_ZERO = (
        "backup",
        "The calls that {0.name} makes here are right{0.best_child}. But it {0.outcome}, which "
        "none of them gave.",
        "Where does that number come from, and what would a move have to do to replace it?",
    )
    WRONG_CHOICE = (
        "choice",
        "The values that {0.name} gets are right{0.best_child}. But the move is {0.played}.",
        "Follow it by hand with these values: when is the chosen move set, and by which test?",
    )
    BOUND_AS_TIE = (
        "choice",
        "Here {0.name} takes {0.played} to be as good as the best move. But the search of "
        "{0.played} was cut off, so its result is only a bound.",
        "What does the result of a search that was cut off promise? How are equal values treated?",
    )
    NO_MOVE = (
        "choice",
        "The values that {0.name} gets are right, but no legal move comes of them: it {0.outcome}.",
        "Follow it by hand with these values: is a move ever chosen, and is it returned?",
    )
    MOVE_CHANGED = (
        "choice",
        "The call that {0.name} makes finds a right move, but {0.name} {0.outcome}.",
        "How does it turn the result of that call into a move?",
    )
    WRONG_CONVERSION = (
        "choice",
        "The search chooses {0.chosen}, which is right. Given that move, {0.name} {0.outcome}.",
        "Which cell do its arguments stand for, and how does each of them go into the result?",
    )
    NOT_A_MOVE = (
        "choice",
        "Here {0.name} {0.outcome}, which is not a legal move.",
        "Which way does this board take through it, and what is returned at the end of that way?",
    )
    NO_SEARCH = (
        "choice",
        "Here {0.name} {0.outcome} without searching a move.",
        "Which test sends it to this line, and is what that test believes true of this board?",
    )
