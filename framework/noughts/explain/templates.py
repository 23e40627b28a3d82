"""For each kind of verdict: its step, what is said of it, a question, and the mistakes that fit."""

from typing import NamedTuple

from noughts.explain.culprit import Step
from noughts.explain.verdicts import Kind, Verdict


class Template(NamedTuple):
    step: Step
    fault: str  # its fields are the properties of `Explanation`
    question: str  # none gives the answer
    mistakes: tuple[str, ...] = ()


RAISED = Template(
    "rules",
    "Here {0.name} {0.outcome}.",
    "What does each name on this line hold in this call, and where was it set?",
)
TEMPLATES = {
    Kind.WRONG_RULE: Template(
        "rules",
        "Here {0.name} {0.outcome}, but {0.rule_fact}.",
        "{0.rule_question}",
        ("draw-before-win",),
    ),
    Kind.PAST_THE_END: Template(
        "rules",
        "Here {0.standing}, but {0.name} searches on.",
        "How does it find out that a game is over, and does that test notice this board?",
    ),
    Kind.BAD_BOARD: Template(
        "rules",
        "With {0.mover} to move, {0.name} passes down a board that no single move leads to: "
        "{0.board_change}.",
        "Which mark does it put down, and where? Is the board as it was before each move is tried?",
    ),
    Kind.BOARD_LEFT_CHANGED: Template(
        "rules",
        "When {0.name} returns, its caller's board has changed: {0.board_change}.",
        "What must happen to a move once it has been searched, on every way out of the function?",
    ),
    Kind.BAD_BOARD_HELPER: Template(
        "rules",
        "After this call of {0.name} the search has the wrong board: {0.board_change}.",
        "Which cell should it change, to what, and on which copy of the board?",
    ),
    Kind.TURN_NOT_RESTORED: Template(
        "rules",
        "After this call of {0.name} the cells are as they were, but the next move that is tried "
        "is made for {0.wrong_mover}, where it is {0.mover}'s turn.",
        "What does making a move change, besides a cell? Is all of that put back?",
    ),
    Kind.HELPER_RAISED: RAISED,
    Kind.NO_RESULT: Template(
        "rules",
        "Here {0.name} ends without returning anything, and its caller uses the result.",
        "What should its caller get from it, and which line hands that back?",
    ),
    Kind.SHARED_KEY: Template(
        "leaf",
        "Here {0.name} {0.outcome}, as it did for another position, {0.earlier_call}. The search "
        "then takes that position's value, which is not this one's.",
        "What differs between the two positions, and does that show in the result?",
    ),
    Kind.WRONG_RESULT: Template(
        "leaf",
        "Here {0.standing}, but {0.name} {0.outcome}. {0.convention}",
        "Whose result does this line give, and whose do the calls above it expect?",
        ("wrong-side", "scores-for-the-mover"),
    ),
    Kind.WIN_AS_DRAW: Template(
        "leaf",
        "Here {0.standing}, but {0.name} {0.outcome}, as it would for a draw.",
        "Which of its tests for the end is the first that this board passes, and what is returned?",
        ("draw-before-win",),
    ),
    Kind.STOPS_EARLY: Template(
        "leaf",
        "The game is not over, but {0.name} {0.outcome} without searching a move.",
        "Which test sends it to this line, and is what that test believes true of this board?",
        ("too-shallow",),
    ),
    Kind.WRONG_ESTIMATE: Template(
        "leaf",
        "This is its depth limit, where {0.name} {0.outcome}. That is not the game's estimate for "
        "the player whose values the search passes up.",
        "Where does this number come from, and for which player is it?",
    ),
    Kind.SCORES_IN_PLACE: Template(
        "leaf",
        "Here {0.better} ends the game, which {0.name} scores with no call. It {0.outcome}.",
        "How does it score a move that ends the game, and for whom?",
    ),
    Kind.REUSED_BOUND: Template(
        "leaf",
        "Without a search, {0.name} {0.outcome}, as it did for this position {0.earlier_call}. "
        "That search was cut off, so its result was only a bound.",
        "What does a search that was cut off prove, and is that enough in another window?",
        ("cache-without-bounds",),
    ),
    Kind.SKIPS_MOVES: Template(
        "moves",
        "Here {0.name} never searches {0.better}, which is better for {0.mover} than all that it "
        "did search. {0.no_cut}",
        "What ends the loop, or keeps that move out of it? When may a move be left out?",
    ),
    Kind.LEAVES_MOVES_OUT: Template(
        "moves",
        "Here {0.name} never searches {0.better}.",
        "What ends the loop, or keeps that move out of it?",
    ),
    Kind.SEARCHES_ON: Template(
        "moves",
        "Here {0.name} goes on to {0.other.move}, though no result there can change the move.",
        "What does this call know of what each player is sure of, and when does its loop stop?",
    ),
    Kind.WIDE_WINDOW: Template(
        "call",
        "Here {0.name} passes down {0.passed_window} {0.for_move}, which is wider than what has "
        "been found so far.",
        "What is each player already sure of here, and does that reach the call?",
    ),
    Kind.NARROW_WINDOW: Template(
        "call",
        "Here {0.name} passes down {0.passed_window}, which nothing found so far allows. The call "
        "{0.for_move}rightly answers for that window, and so misses what {0.truth_below}.",
        "What is each player already sure of here, and which of α and β should carry it down?",
        ("window-not-swapped",),
    ),
    Kind.NARROW_DEFAULTS: Template(
        "call",
        "Its caller leaves the window to {0.name}, which begins with {0.passed_window}.",
        "What is each player sure of before anything has been searched?",
    ),
    Kind.WRONG_SIDE: Template(
        "call",
        "Here {0.name} calls {0.passed_call} {0.for_move}, which then acts for {0.wrong_side}, "
        "though it is {0.right_side}'s turn there.",
        "Whose turn is it in the position that is passed down, and what tells the call so?",
        ("wrong-side", "max-and-min"),
    ),
    Kind.SAME_POSITION: Template(
        "call",
        "Here {0.name} passes down its own position, with no move played, again and again.",
        "Where is the move made, and is it the position after that move that is passed down?",
    ),
    Kind.WRONG_BACKUP: Template(
        "backup",
        "The calls that {0.name} makes here are right{0.best_child}. But it {0.outcome}.",
        "Follow it by hand with these results: how does it get from them to what it returns?",
        ("wrong-side", "max-and-min"),
    ),
    Kind.WRONG_MEAN: Template(
        "backup",
        "Here chance moves next: {0.odds}. The calls that {0.name} makes are right, but it "
        "{0.outcome}.",
        "Nobody chooses here. How much should each of these results count?",
    ),
    Kind.STARTS_AT_ZERO: Template(
        "backup",
        "The calls that {0.name} makes here are right{0.best_child}. But it {0.outcome}, which "
        "none of them gave.",
        "Where does that number come from, and what would a move have to do to replace it?",
        ("best-starts-at-zero",),
    ),
    Kind.WRONG_CHOICE: Template(
        "choice",
        "The values that {0.name} gets are right{0.best_child}. But the move is {0.played}.",
        "Follow it by hand with these values: when is the chosen move set, and by which test?",
        ("wrong-side", "best-starts-at-zero"),
    ),
    Kind.BOUND_AS_TIE: Template(
        "choice",
        "Here {0.name} takes {0.played} to be as good as the best move. But the search of "
        "{0.played} was cut off, so its result is only a bound.",
        "What does the result of a search that was cut off promise? How are equal values treated?",
        ("bound-as-tie",),
    ),
    Kind.NO_MOVE: Template(
        "choice",
        "The values that {0.name} gets are right, but no legal move comes of them: it {0.outcome}.",
        "Follow it by hand with these values: is a move ever chosen, and is it returned?",
        ("no-move-when-lost", "best-starts-at-zero"),
    ),
    Kind.MOVE_CHANGED: Template(
        "choice",
        "The call that {0.name} makes finds a right move, but {0.name} {0.outcome}.",
        "How does it turn the result of that call into a move?",
    ),
    Kind.WRONG_CONVERSION: Template(
        "choice",
        "The search chooses {0.chosen}, which is right. Given that move, {0.name} {0.outcome}.",
        "Which cell do its arguments stand for, and how does each of them go into the result?",
    ),
    Kind.NOT_A_MOVE: Template(
        "choice",
        "Here {0.name} {0.outcome}, which is not a legal move.",
        "Which way does this board take through it, and what is returned at the end of that way?",
    ),
    Kind.NO_SEARCH: Template(
        "choice",
        "Here {0.name} {0.outcome} without searching a move.",
        "Which test sends it to this line, and is what that test believes true of this board?",
    ),
}


def template_for(verdict: Verdict) -> Template:
    """Of a call that raised an error before it had a result, that is all there is to say."""
    template = TEMPLATES[verdict.kind]
    has_no_result = template.step in ("leaf", "moves", "backup") or not verdict.visit.calls
    if verdict.call.raised and has_no_result and not verdict.passes_down:
        return RAISED._replace(step=template.step)
    return template
