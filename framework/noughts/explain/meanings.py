"""The rules that a bot may write for itself, each as a question with the game's own answer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from noughts.core import optional
from noughts.core.state import State, side
from noughts.core.wording import counted
from noughts.explain.visits import Run
from noughts.search.own_boards import marks_of
from noughts.search.values import sign

DRAWN = "drawn"
UNREADABLE = object()


class HelperInput(NamedTuple):
    """What a helper was given."""

    state: State
    me: int
    player: int | None  # named by one of its arguments


Reader = Callable[[Any, Run], Any]  # from a helper's result to the terms of an answer


@dataclass(frozen=True)
class Meaning:
    names: str  # a pattern for the names that surely say this
    read: Reader
    answer: Callable[[HelperInput], Any]
    fact: Callable[[HelperInput], str]  # what is true, to set beside a wrong result
    question: str
    needs_player: bool = False
    needs_board: bool = True
    owner: str = ""  # of a score: whom a high one favours
    is_partial: bool = False  # it is about some of the lines alone

    @property
    def is_about_winning(self) -> bool:
        return self.fact is _standing


def _truth(result: Any, run: Run) -> Any:
    return bool(result) if isinstance(result, bool | None) or result in (0, 1) else UNREADABLE


def _player(result: Any, run: Run) -> Any:
    is_blank = not result or result in (" ", ".", "-", "_")
    return run.side(result) or (None if is_blank else DRAWN)


def _player_or_draw(result: Any, run: Run) -> Any:
    return None if result is None else run.side(result) or DRAWN


def _score(result: Any, run: Run) -> Any:
    if type(result) not in (int, float):
        return None if result is None else UNREADABLE
    return sign(result)


def _count(result: Any, run: Run) -> Any:
    return (
        len(result) if isinstance(result, tuple) else result if type(result) is int else UNREADABLE
    )


def in_words(meaning: Meaning, asked: HelperInput) -> str:
    """Describe what a helper should return."""
    answer = meaning.answer(asked)
    if meaning.read is _truth:
        return f"{answer}"
    if meaning.read is _count:
        return counted(answer, "move")
    if meaning.read is _score:
        return {1: "more than 0", 0: "0", -1: "less than 0", None: "None"}[answer]
    whom = {None: "nobody", DRAWN: "a draw"}.get(answer) or side(asked.state, answer)
    return f"whatever stands for {whom}"


def _free(asked: HelperInput) -> int:
    return marks_of(asked.state).count(None)


def _outcome(asked: HelperInput) -> Any:
    return asked.state.winner or (DRAWN if asked.state.is_over else None)


def standing(state: State) -> str:
    if state.winner:
        return f"{side(state, state.winner)} has won"
    return "the game is drawn" if state.is_over else "nobody has won, and the game goes on"


def _standing(asked: HelperInput) -> str:
    return standing(asked.state)


def _room(asked: HelperInput) -> str:
    return f"the board has {counted(_free(asked), 'empty cell')}"


def _turn(asked: HelperInput) -> str:
    return f"it is {side(asked.state, asked.state.player)}'s turn"


def _other(asked: HelperInput) -> str:
    return f"the other player is {side(asked.state, 3 - (asked.player or 0))}"


_IS = r"(check|is|has|get|find|game|board|the|any|for|are|who|current|player|mark|if|all|list|did)*"
WINNER = _IS + r"(win|wins|winner|winning|won|victory|victor|threeinarow)(mark|player|state)?"
OVER = _IS + r"(over|terminal|terminaltest|end|ended|finished|done)"
FULL = _IS + r"(full|filled)"
DRAW = _IS + r"(draw|drawn|tie|tied)"
LEFT = _IS + r"(moves|cells|spaces|squares)(left|remain\w*)"
TURN = r"(get|current|whose|next)*(player|turn|tomove)"
OTHER = r"(get)?(other|opponent|enemy|switch|opposite)(player|mark|of|side)?"
SCORE = r"(get|terminal|final|leaf)*(utility|evaluate|score|payoff)(board|state)?"
MOVES = _IS + r"(actions|moves|(available|legal|valid|possible|empty|free|open)\w*s|empties)"

WHICH_LINE = (
    "Which line is complete on this board, if any, and what does your test make of each line?"
)
HOW_IT_ENDS = "In which ways can a game end, and which of them does this board show?"
WHICH_CELLS = "Which cells are empty on this board, and what does your test say of each?"
WHO_MOVES = "Who moves first, and what do the marks on the board say about who moves now?"
WHICH_SCORE = "Which number should each result get, and which branch does this board take?"

Whom = Callable[[HelperInput], int]
_PLAYERS: dict[str, Whom] = {
    "named": lambda asked: asked.player or 0,  # by an argument
    "first": lambda asked: 1,
    "second": lambda asked: 2,
    "root": lambda asked: asked.me,
    "opponent": lambda asked: 3 - asked.me,
    "mover": lambda asked: asked.state.player,
    "last mover": lambda asked: asked.state.opponent,
}


def _about(owner: str) -> Iterator[Meaning]:
    whom, named = _PLAYERS[owner], owner == "named"

    def has_won(asked: HelperInput) -> bool:
        return asked.state.winner == whom(asked)

    def score(asked: HelperInput) -> int:
        return sign(asked.state.utility(whom(asked)))

    def final_score(asked: HelperInput) -> int | None:
        return score(asked) if asked.state.is_over else None

    yield Meaning(WINNER * named, _truth, has_won, _standing, WHICH_LINE, named)
    for answer in score, final_score:
        yield Meaning(SCORE, _score, answer, _standing, WHICH_SCORE, named, owner=owner)


def _on_some_lines(chosen: Callable[[set[str], set[str]], bool], names: str) -> Iterator[Meaning]:
    """Yield the rules that test only rows, only columns or only diagonals."""

    def winner(asked: HelperInput) -> int | None:
        cells, state = optional.cells(asked.state), asked.state
        lines = (
            line
            for line in optional.lines(state)
            if chosen({n[0] for n in line}, {n[1:] for n in line})
        )
        marks = [{cells[name] for name in line} for line in lines]
        return next((player for player in (1, 2) if {state.mark(player)} in marks), None)

    def fact(asked: HelperInput) -> str:
        who = side(asked.state, player) if (player := winner(asked)) else "nobody"
        return f"{who} has a complete {names.partition('|')[0]}"

    pattern = rf"{_IS}({names})s?(win|winner)?"
    yield Meaning(pattern, _player, winner, fact, WHICH_LINE, is_partial=True)
    yield Meaning(
        pattern, _truth, lambda a: winner(a) == a.player, fact, WHICH_LINE, True, is_partial=True
    )
    yield Meaning(
        pattern, _truth, lambda a: winner(a) is not None, fact, WHICH_LINE, is_partial=True
    )


LISTS_MOVES = Meaning(MOVES, _count, lambda a: len(a.state.legal_moves), _room, WHICH_CELLS)
MEANINGS = [
    Meaning(WINNER, _player, lambda a: a.state.winner, _standing, WHICH_LINE),
    Meaning(WINNER, _player, _outcome, _standing, HOW_IT_ENDS),
    Meaning(WINNER, _player_or_draw, _outcome, _standing, HOW_IT_ENDS),
    Meaning(WINNER, _truth, lambda a: a.state.winner is not None, _standing, WHICH_LINE),
    Meaning(OVER, _truth, lambda a: a.state.is_over, _standing, HOW_IT_ENDS),
    Meaning(f"{FULL}|{DRAW}", _truth, lambda a: not _free(a), _room, WHICH_CELLS),
    Meaning(DRAW, _truth, lambda a: _outcome(a) == DRAWN, _standing, HOW_IT_ENDS),
    Meaning(LEFT, _truth, lambda a: _free(a) > 0, _room, WHICH_CELLS),
    Meaning("", _truth, lambda a: not a.state.is_over, _standing, HOW_IT_ENDS),
    Meaning(f"{MOVES}|{LEFT}", _count, _free, _room, WHICH_CELLS),
    LISTS_MOVES,
    Meaning(TURN, _player, lambda a: a.state.player, _turn, WHO_MOVES),
    Meaning(TURN, _player, lambda a: None if a.state.is_over else a.state.player, _turn, WHO_MOVES),
    Meaning(
        OTHER,
        _player,
        lambda a: 3 - (a.player or 0),
        _other,
        "What does each branch return?",
        True,
        False,
    ),
    *(meaning for owner in _PLAYERS for meaning in _about(owner)),
    *_on_some_lines(lambda columns, rows: len(rows) == 1, "row|horizontal"),
    *_on_some_lines(lambda columns, rows: len(columns) == 1, "column|col|vertical"),
    *_on_some_lines(lambda columns, rows: len(rows) > 1 < len(columns), "diagonal|diag"),
]
