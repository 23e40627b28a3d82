"""Declares every field that Python sends to the board's script.

mypy checks the Python code against these types. `scripts/scene_types.py` converts them to the types
against which the JavaScript is checked.
"""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict


class Panel(TypedDict):
    rows: Sequence[Sequence[str]]
    headings: tuple[list[str], list[str]]  # column letters and row numbers
    thin: tuple[list[bool], list[bool]]  # the columns and the rows that hold only dots and lines


class Side(TypedDict):
    name: str
    colour: str  # empty, unless its pieces are discs of this colour


class PositionScene(TypedDict):
    kind: str | None
    panels: list[list[Panel]]
    marks: dict[str, str]
    owners: list[str | None]
    text: str  # for a game without a layout
    choices: dict[str, dict[str, str]]  # the move for each cell and mark
    aliases: dict[str, str]  # a click on a key counts as a click on its value
    routes: dict[str, Sequence[str]]  # the cells to click for each move of several steps
    buttons: list[str]  # moves with no cell of their own
    legal: list[str]  # the cells to mark, where only some empty cells are allowed
    sides: dict[str, Side]  # by their marks
    shapes: dict[str, str]  # of the cells that are not squares
    points: str  # the running score, in a game that has one
    aimed: str  # the cell that the last move aimed at, if its mark landed elsewhere
    last: list[str]
    was: dict[str, str]  # what the last move removed or replaced
    source: str  # the cell from which it moved a piece
    line: list[str]


class Player(TypedDict):
    name: str
    mark: str | None
    score: int
    moving: bool
    away: NotRequired[str]
    clock: NotRequired[float]  # the seconds left, in a game that has a clock
    ticking: NotRequired[bool]


class Preferences(TypedDict):
    theme: str
    sound: bool
    coach: bool


class MoveLabel(TypedDict):
    long: str
    short: str
    tone: str
    best: bool


class Advice(TypedDict):
    text: str
    moves: NotRequired[dict[str, MoveLabel]]
    before: NotRequired[int | None]  # in a review: the number of moves before the mistake


class TreePicture(TypedDict):
    title: str
    markup: NotRequired[str]


class StoredGame(TypedDict):
    id: int
    played: float
    variant: str
    players: list[str]
    moves: int
    result: str


class ReplayScene(TypedDict):
    id: int
    at: int
    last: int
    position: PositionScene
    caption: str
    title: str
    over: bool


class HistoryScene(TypedDict):
    variants: list[str]
    opponents: list[str]
    filter: dict[str, str]
    statistics: list[list[Any]]
    rows: list[StoredGame]
    total: int
    page: int
    pages: int
    replay: ReplayScene | None


class SetupScene(TypedDict):
    variants: list[tuple[str, dict[str, str]]]  # each with its options' defaults
    levels: list[str]
    bots: list[str]
    choices: dict[str, str]


class RoomRequest(TypedDict):
    action: str
    text: str
    mine: bool


class RoomScene(TypedDict):
    seated: bool
    watchers: int
    name: NotRequired[str]
    request: NotRequired[RoomRequest]
    refusal: NotRequired[str]


class Scene(TypedDict):
    version: int
    variant: str
    rules: str
    position: PositionScene
    players: list[Player]
    draws: int
    status: str
    over: bool
    mayMove: bool
    mayUndo: bool
    mayRedo: bool
    botsOnly: bool
    game: dict[str, Any]  # in the format of a game's file
    preferences: Preferences
    room: NotRequired[RoomScene]
    # These fields are absent in a room:
    thinking: NotRequired[bool]
    stuck: NotRequired[bool]
    held: NotRequired[bool]  # a bot is to move, but waits for the user
    printed: NotRequired[str]
    error: NotRequired[str]
    notice: NotRequired[str]
    coach: NotRequired[Advice | None]
    tree: NotRequired[TreePicture | None]
    resume: NotRequired[StoredGame | None]
    setup: NotRequired[SetupScene | None]
    history: NotRequired[HistoryScene | None]
