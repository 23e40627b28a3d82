"""A tournament as a picture: each rating with its interval, and who beat whom."""

from noughts.core.wording import clipped
from noughts.tournaments.standings import TournamentResult, points_taken
from noughts.views.pictures.charts import ticks
from noughts.views.pictures.sketch import Sketch, Style, passage, stacked, text_width

MOST = 24  # entries; a notebook's table has them all
ROW, PLOT = 22, 260


def of_tournament(result: TournamentResult) -> Sketch:
    rows, points = result.standings[:MOST], points_taken(result.games)
    names = [f"{number}. {clipped(row.name, 28)}" for number, row in enumerate(rows, 1)]
    left, top = 30 + max(text_width(name, 11) for name in names), 50
    marks = ticks(min(row.elo_low for row in rows), max(row.elo_high for row in rows))
    bottom, grid = top + ROW * len(rows), left + PLOT + 36

    def at(elo: float) -> float:
        return left + PLOT * (elo - marks[0]) / (marks[-1] - marks[0])

    sketch = Sketch(grid + max(ROW * len(rows), 190) + 12, bottom + 28)
    best = f", top {MOST}" if len(result.standings) > MOST else ""
    sketch.text((left, 18), f"Elo with its 95% interval{best}", 12, anchor="start", bold=True)
    sketch.text((grid, 18), "Row's score against column, %", 10, anchor="start", bold=True)
    for mark in marks:
        sketch.line([(at(mark), top), (at(mark), bottom)], Style("rule", 0.5))
        sketch.text((at(mark), bottom + 11), f"{mark:.0f}", 9, "muted")
    for down, (row, name) in enumerate(zip(rows, names, strict=True)):
        y = top + ROW * (down + 0.5)
        sketch.text((12, y), name, anchor="start")
        sketch.text((grid + ROW * (down + 0.5), top - 9), str(down + 1), 9, "muted")
        sketch.line([(at(row.elo_low), y), (at(row.elo_high), y)], Style("x", 2))
        sketch.circle((at(row.elo), y), 4, Style(fill="x"))
        for across, other in enumerate(rows):
            if (taken := points.get((row.name, other.name))) is not None:
                share, x = taken / (taken + points[other.name, row.name]), grid + ROW * across
                tint = Style(fill="x" if share > 0.5 else "o", opacity=abs(share - 0.5))
                sketch.box(x, y - ROW / 2, ROW, ROW, tint)
                sketch.text((x + ROW / 2, y), f"{100 * share:.0f}", 8.5)
    return stacked(sketch, passage(result.remark_on_repeats, sketch.width, 10, "muted"))
