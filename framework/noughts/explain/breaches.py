"""The culprit, where one of a program's own rule functions disagrees with the game."""

from collections.abc import Sequence

from noughts.core.state import State
from noughts.core.walks import along
from noughts.explain import meanings
from noughts.explain.culprit import Culprit
from noughts.explain.own_rules import Breach
from noughts.explain.source import FunctionSource

QUESTIONS = {
    "player": meanings.WHO_MOVES,
    "actions": "Which cells are empty on this board, and how is each written as an action?",
    "result": "Which cell should change, to whose mark, and what should every other cell hold?",
    "winner": meanings.WHICH_LINE,
    "terminal": meanings.HOW_IT_ENDS,
    "utility": meanings.WHICH_SCORE,
}
CHANGES_BOARD = "The search needs that board again. Which lists does this function write to?"


def first_causes(breaches: Sequence[Breach]) -> list[Breach]:
    """Return the broken rules that do not call another broken rule."""
    broken = {breach.rule for breach in breaches}

    def is_first(breach: Breach) -> bool:
        return {call.function.name for call in breach.log.calls} & broken <= {breach.rule}

    return list(filter(is_first, breaches)) or list(breaches[:1])


def culprit_of(breach: Breach, opening: State) -> Culprit | None:
    if not breach.log.calls:  # it is no function of theirs
        return None
    call, state = breach.log.calls[0], along(opening, breach.moves)[-1]
    function, line = call.function, call.returned_at or call.function.line
    given = {name: value for name, value in call.arguments.items() if name != "self"}
    arguments = [*given][:1] + [f"{value}" for value in [*given.values()][1:]]
    facts = [("The call", f"{breach.rule}({', '.join(arguments)})")]
    is_short = breach.kind not in ("actions", "result") and not breach.changes_board
    right = f", where the game has {breach.right}" if is_short else ""
    return Culprit(
        function.name,
        function.file,
        line,
        breach.moves,
        "rules",
        f"On this board {breach.rule} {breach.fault}{right}.",
        CHANGES_BOARD if breach.changes_board else QUESTIONS[breach.kind],
        state,
        FunctionSource(function, breach.log).excerpt(line),
        facts if breach.changes_board else [*facts, ("It should return", breach.right)],
    )
