"""An option typed `Literal` takes its values and no others."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal, Optional

import pytest

import noughts
from games import Nim
from noughts import NoughtsError, analyse

End = Literal["first", "last"]


def received(annotation, default, options):
    """What a bot is given for its option `end`."""
    given = []

    @noughts.bot
    def picky(state: "OnlyForTheTypeChecker", end: annotation = default):  # noqa: F821
        given.append(end)
        return state.legal_moves[0]

    analyse("classic", analyse("classic", f"picky:{options}").bot)  # its name is a spec too
    assert repr(given[0]) == repr(given[1])
    return given[0]


@pytest.mark.parametrize(
    "annotation",
    [End, "End", "'End'", "Literal['first', 'last']", End | None, Optional[End], Annotated[End, 1]],  # noqa: UP045
)
def test_a_word_outside_the_literal_is_refused_however_it_is_declared(annotation):
    assert received(annotation, "first", "end=LAST") == "last"
    with pytest.raises(NoughtsError, match="takes first or last, not 'middle'"):
        received(annotation, "first", "end=middle")


@pytest.mark.parametrize(
    ("annotation", "default", "options", "value", "wrong"),
    [
        (Literal[1, 2], 1, "end=2", 2, "end=3"),
        (Literal["1", "2"], "1", "end=2", "2", "end"),
        (Literal["a", "A"], "a", "end=A", "A", "end=b"),
        (Literal["int", "str"], "int", "end=str", "str", "end=5"),
        (Literal["auto"] | int, "auto", "end=5", 5, "end=five"),
        (Literal["auto", True], "auto", "end", True, "end=no"),
        (Literal["auto", False], "auto", "end=off", False, "end"),
        (End | None, None, "end=none", None, "end=0"),
    ],
)
def test_a_choice_arrives_with_its_own_type(annotation, default, options, value, wrong):
    assert repr(received(annotation, default, options)) == repr(value)
    with pytest.raises(NoughtsError, match="The option end"):
        received(annotation, default, wrong)


@dataclass
class Pile:
    stones: "Literal[3, 5]" = 3
    end: "End" = "first"

    def __call__(self, state):
        return state.legal_moves[0]


def test_classes_and_variants_are_held_to_their_literals_too():
    def pile(end: "End" = "first", stones: int = 3):
        return Nim(stones)

    noughts.bot(Pile)
    noughts.variant(pile)
    assert noughts.position("pile:end=last") == Nim(3)
    for wrong in (partial(noughts.position, "pile:end=x"), partial(analyse, Nim(3), "pile:end=x")):
        with pytest.raises(NoughtsError, match="takes first or last"):
            wrong()
