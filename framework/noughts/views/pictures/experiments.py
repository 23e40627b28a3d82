"""Draws a sequential test, a sweep, and the review of a game."""

from noughts.arena.review import Review
from noughts.core.optional import has_score
from noughts.core.state import side
from noughts.core.wording import clipped, counted
from noughts.experiments.pairs import BOUND
from noughts.experiments.result import Match
from noughts.experiments.sweeps import Sweep
from noughts.views.pictures.charts import Series, chart
from noughts.views.pictures.sketch import Sketch, Style, passage, stacked, text_width

WIDTH = 520
AXIS, ROW = 220, 20  # the length of a sweep's scale, and the height of a row


def of_test(match: Match) -> Sketch:
    """Return a chart of the evidence on its way to one of the two bounds."""
    if not match.test:
        return Sketch()
    path = [*enumerate(map(match.test.evidence, match.pairs_so_far))]
    ends = 0, max(1, len(path) - 1)
    series = [
        Series("evidence", path, "x"),
        Series("accept", [(x, BOUND) for x in ends], "good", dashed=True),
        Series("reject", [(x, -BOUND) for x in ends], "bad", dashed=True),
    ]
    reach = max(BOUND, *(abs(y) for _, y in path))
    return chart("The sequential test", "pairs of games", series, span=(-reach, reach))


def of_sweep(sweep: Sweep) -> Sketch:
    """Return each setting's score as a dot on its interval, beside its cost for a move."""
    left = 24 + max(text_width(clipped(sweep.label(row), 40), 11) for row in sweep.rows)
    parts = [passage(sweep.title, WIDTH, 13)]
    for opponent, rows in sweep.by_opponent.items():
        bottom = 30 + ROW * len(rows)
        sketch = Sketch(left + AXIS + 200, bottom + 26)
        sketch.text(
            (12, 14), f"Score against {clipped(opponent, 36)}", 11, anchor="start", bold=True
        )
        for share in (0, 0.25, 0.5, 0.75, 1):
            x = left + AXIS * share
            sketch.line([(x, 28), (x, bottom)], Style("rule", 1.2 if share == 0.5 else 0.5))
            sketch.text((x, bottom + 10), f"{share:.0%}", 10, "muted")
        columns = [left + AXIS + gap for gap in (48, 118, 188)]
        for x, heading in zip(columns, ("score", "nodes", "time"), strict=True):
            sketch.text((x, 20), heading, 10, "muted", "end")
        for number, row in enumerate(rows):
            y = 40 + ROW * number
            sketch.text((left - 12, y), clipped(sweep.label(row), 40), 11, anchor="end")
            sketch.line([(left + AXIS * row[end], y) for end in ("low", "high")], Style("x", 2))
            sketch.circle((left + AXIS * row["score"], y), 4, Style(fill="x"))
            for x, text in zip(
                columns, [f"{row['score']:.0%}", *sweep.figures(row)[1:]], strict=True
            ):
                sketch.text((x, y), text, 10, anchor="end")
        parts.append(sketch)
    key = "Each line is a 95% confidence interval. Nodes and time are the means for one move."
    return stacked(*parts, passage(" ".join([key, *sweep.conclusions]), WIDTH, 11))


def of_values(review: Review, chosen: int | None = None) -> Sketch:
    """Return a chart of the game's value, with each bot's opinion, and the worst moves ringed."""
    game, points = review.game, [*enumerate(review.values)]
    reach = max(1, *map(abs, review.values)) if has_score(game.opening) else 1
    solved_from = max((n + 1 for n, one in enumerate(review.worths) if not one.is_exact), default=0)
    series = [
        Series(
            f"{clipped(review.judge, 24)}'s estimate",
            points[: solved_from + 1] * bool(solved_from),
            "muted",
        ),
        Series("exact", points[solved_from:], "ink"),
    ]
    for player, colour in (1, "x"), (2, "o"):
        own = (n for n, state in enumerate(review.states[:-1]) if state.player == player)
        said = [(n, value) for n in own if (value := review.opinion(n)) is not None]
        # A bot's scale is its own, so values past the edge are drawn at the edge.
        said = [(n, min(max(value, -reach), reach)) for n, value in said]
        name = f"{clipped(game.players[player - 1], 24)}'s own opinion"
        series.append(Series(name, said, colour, dashed=True))
    return chart(
        f"The game's value for {side(game.opening, 1)}",
        "moves played",
        [one for one in series if one.points],
        span=(-reach, reach),
        ringed=[points[change.number] for change in review.worst],
        targets=[f"The position after {counted(n, 'move')}" for n, _ in points],
        chosen=chosen,
    )


def of_review(review: Review) -> Sketch:
    return stacked(of_values(review), passage(str(review), WIDTH))
