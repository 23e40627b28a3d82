"""Draws a tournament's ratings with their intervals, and a table of who beat whom."""

from collections.abc import Mapping, Sequence

from noughts.core.wording import clipped
from noughts.tournaments.standings import Standing, TournamentResult, points_taken
from noughts.views.pictures.charts import ticks
from noughts.views.pictures.sketch import Sketch, Style, beside, passage, stacked, text_width

MOST = 24  # entries; a notebook's table has them all
ROW, PLOT, TOP = 22, 230, 50


def of_tournament(result: TournamentResult) -> Sketch:
    rows = result.standings[:MOST]
    best = f", top {MOST}" if len(result.standings) > MOST else ""
    ratings = _ratings(rows, f"Elo with its 95% interval{best}")
    both = beside(ratings, _cross_table(rows, points_taken(result.games)))
    return stacked(both, passage(result.remarks, both.width, 10, "muted"))


def _ratings(rows: Sequence[Standing], title: str) -> Sketch:
    names = [f"{number}. {clipped(row.name, 28)}" for number, row in enumerate(rows, 1)]
    left, bottom = 26 + max(text_width(name, 11) for name in names), TOP + ROW * len(rows)
    marks = ticks(min(row.elo_low for row in rows), max(row.elo_high for row in rows))

    def at(elo: float) -> float:
        return left + PLOT * (elo - marks[0]) / (marks[-1] - marks[0])

    sketch = Sketch(left + PLOT + 18, bottom + 20)
    sketch.text((12, 18), title, 12, anchor="start", bold=True)
    for mark in marks:
        sketch.line([(at(mark), TOP), (at(mark), bottom)], Style("rule", 0.5))
        sketch.text((at(mark), bottom + 11), f"{mark:.0f}", 10, "muted")
    for down, (row, name) in enumerate(zip(rows, names, strict=True)):
        y = TOP + ROW * (down + 0.5)
        sketch.text((12, y), name, anchor="start")
        sketch.line([(at(row.elo_low), y), (at(row.elo_high), y)], Style("x", 2))
        sketch.circle((at(row.elo), y), 4, Style(fill="x"))
    return sketch


def _cross_table(rows: Sequence[Standing], points: Mapping[tuple[str, str], float]) -> Sketch:
    left = 32
    sketch = Sketch(max(left + ROW * len(rows), 230) + 12, TOP + ROW * len(rows) + 4)
    sketch.text((12, 18), "Row's score against column, %", 12, anchor="start", bold=True)
    for down, row in enumerate(rows):
        y = TOP + ROW * (down + 0.5)
        sketch.text((left - 6, y), str(down + 1), 10, "muted", "end")
        sketch.text((left + ROW * (down + 0.5), TOP - 9), str(down + 1), 10, "muted")
        for across, other in enumerate(rows):
            if (taken := points.get((row.name, other.name))) is not None:
                share, x = taken / (taken + points[other.name, row.name]), left + ROW * across
                tint = Style(fill="x" if share > 0.5 else "o", opacity=abs(share - 0.5))
                sketch.box(x, y - ROW / 2, ROW, ROW, tint)
                sketch.text((x + ROW / 2, y), f"{100 * share:.0f}", 9)
    return sketch
