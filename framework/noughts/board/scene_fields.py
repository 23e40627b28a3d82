"""Every field that Python sends to the board's script, declared once.

mypy holds the Python to these, and `scripts/scene_types.py` turns them into the types that the
JavaScript is checked against.
"""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict


class Panel(TypedDict):
    rows: Sequence[Sequence[str]]
    headings: tuple[list[str], list[str]]  # column letters and row numbers
    thin: tuple[list[bool], list[bool]]  # the columns and the rows that hold only dots and lines


class PositionScene(TypedDict):
    kind: str | None
    panels: list[list[Panel]]
    marks: dict[str, str]
    owners: list[str | None]
    text: str  # for a game without a layout
    choices: dict[str, dict[str, str]]  # cell, then mark, to move
    aliases: dict[str, str]  # cells that stand for another when clicked
    buttons: list[str]  # moves with no cell of their own
    shapes: dict[str, str]  # of the cells that are not squares
    points: str  # the running score, in a game that has one
    aimed: str  # the cell that the last mark missed
    last: list[str]
    line: list[str]


class Player(TypedDict):
    name: str
    mark: str | None
    score: int
    moving: bool
    away: NotRequired[str]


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
    before: NotRequired[int | None]  # in a review: the moves played before the one at fault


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
    game: dict[str, Any]  # as a game's file holds it
    preferences: Preferences
    room: NotRequired[RoomScene]
    # Only on a board of one's own:
    thinking: NotRequired[bool]
    stuck: NotRequired[bool]
    held: NotRequired[bool]  # a bot is to move, and waits to be told to
    printed: NotRequired[str]
    error: NotRequired[str]
    notice: NotRequired[str]
    coach: NotRequired[Advice | None]
    tree: NotRequired[TreePicture | None]
    resume: NotRequired[StoredGame | None]
    setup: NotRequired[SetupScene | None]
    history: NotRequired[HistoryScene | None]
