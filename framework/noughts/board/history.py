"""The history panel, which lists stored games with their statistics and replays one game."""

from math import ceil

from noughts.archive.store import Archive, Filter, Record
from noughts.board import scene
from noughts.board.scene_fields import HistoryScene, ReplayScene, StoredGame
from noughts.core.game import headline
from noughts.core.optional import chances
from noughts.core.state import State, move_numbers

PAGE = 10


def row(record: Record) -> StoredGame:
    fields = record.fields
    return {
        "id": record.id,
        "played": record.played,
        "variant": fields["variant"],
        "players": fields["players"],
        "moves": record.length,
        "result": record.result,
    }


class HistoryPanel:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._filter, self._page = Filter(), 0
        self._replaying: Record | None = None
        self.state: State | None = None  # the position that the replay shows
        self._replay: ReplayScene | None = None
        self.refresh()

    def update(self) -> bool:
        """Refresh the panel if the archive has changed, and return whether it has."""
        if is_stale := self._archive.last_change() != self._seen:
            self.refresh()
        return is_stale

    def refresh(self) -> None:
        self._seen = self._archive.last_change()
        everything = self._archive.statistics()
        statistics = self._archive.statistics(self._filter) if any(self._filter) else everything
        total = sum(sum(line[2:]) for line in statistics)
        pages = max(1, ceil(total / PAGE))
        self._page = max(0, min(self._page, pages - 1))
        records = self._archive.records(self._filter, PAGE, PAGE * self._page)
        self.scene: HistoryScene = {
            "variants": sorted({line.variant for line in everything}),
            "opponents": sorted({line.opponent for line in everything}),
            "filter": self._filter._asdict(),
            "statistics": [list(line) for line in statistics],
            "rows": [row(record) for record in records],
            "total": total,
            "page": self._page,
            "pages": pages,
            "replay": self._replay,
        }

    def find(self, only: Filter, page: int) -> None:
        self._filter, self._page = only, page
        self.refresh()

    def replay(self, number: int, moves: int | None) -> None:
        if self._replaying is None or self._replaying.id != number or moves is None:
            record = self._archive.record(number)
            self._game = record.game
            self._replaying, self._states = record, self._game.states
        last = len(self._game.moves)
        at = last if moves is None else max(0, min(moves, last))
        self.state = self._states[at]
        numbers, latest = move_numbers(self._states), "The opening"
        if at:
            how = ", then chance gave" if chances(self._states[at - 1]) else ":"
            latest = f"Move {numbers[at]} of {numbers[-1]}{how} {self._game.moves[at - 1]}"
        self._replay = ReplayScene(
            id=number,
            at=at,
            last=last,
            position=scene.of_position(self._states[: at + 1], self._game.moves[:at]),
            caption=latest,
            title=headline(self._game),
            over=self.state.is_over,
        )
        self.scene = self.scene | {"replay": self._replay}

    def delete(self, number: int) -> None:
        self._archive.delete(number)
        if self._replaying and self._replaying.id == number:
            self._replaying = self.state = self._replay = None
        self.refresh()
