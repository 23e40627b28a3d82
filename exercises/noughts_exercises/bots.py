"""The exercises whose answer is a bot: `careful`, `no_search`, `my_bot` and `contender`."""

from collections import Counter
from itertools import combinations, product
from typing import Any

from noughts import Move, NoughtsError, State, check, match, position
from noughts.checks import (
    Attempt,
    NotYet,
    Report,
    SearchLog,
    counted,
    own_work,
)
from noughts_exercises.classic import every_position, winning_moves

RIVALS = "random", "rule-based", "easy"
GAMES, LEAD = 6, 3  # the games that each pair plays, and the points by which a contender must lead


def careful(attempt: Attempt) -> str:
    unfinished = [state for state in every_position() if not state.is_over]
    for state in unfinished:
        safe = [move for move in state.legal_moves if not winning_moves(state.play(move))]
        right = winning_moves(state) or safe or state.legal_moves
        if (move := attempt.move(attempt.new_bot(state), state)) not in right:
            raise NotYet(f"It plays {move} here, and should play {' or '.join(right)}.", state)
    return f"It is careful in all {len(unfinished):,} positions."


def no_search(attempt: Attempt) -> str:
    # Whole games are played, since a bot may remember the board to find its opponent's last move.
    games = list(product(range(8), range(6), range(4), range(2)))
    for replies in games:
        state = position("misere")
        bot, choices = attempt.new_bot(state), iter(replies)
        while not state.is_over:
            after = state.play(move := _move_without_search(attempt, bot, state))
            if after.winner == 2:
                raise NotYet(f"It loses with {move} here.", state)
            state = after if after.is_over else after.play(after.legal_moves[next(choices)])
    return "It never loses, whatever O plays."


def _move_without_search(attempt: Attempt, bot: Any, state: State) -> Move:
    log = SearchLog(state)
    with own_work() as calls:
        move = attempt.move(bot, log.state)
    if log.searched():
        raise NotYet("It looks ahead with state.play. Use only the marks on the board.")
    if calls.recurses:
        raise NotYet("It recurses, as a search does. Use only the marks on the board.")
    return move


def my_bot(attempt: Attempt) -> str:
    try:
        report = check(attempt.bot_config.source)
    except NoughtsError as error:
        raise NotYet(str(error)) from None
    require_a_pass(report)
    if (effort := report.effort) is None:
        raise NotYet("It plays perfectly, but its search could not be traced to see if it prunes.")
    if effort.borrows:
        raise NotYet("It hands its search to a built-in bot, or to the solver. Write your own.")
    if effort.prunes is None:
        advice = "Search with state.play, and keep nothing from one search to the next."
        raise NotYet(f"It plays perfectly, but there is no telling if it prunes. {effort} {advice}")
    if not effort.prunes:
        advice = "If it keeps a table between moves, empty that: a full one hides any pruning."
        raise NotYet(f"It plays perfectly. {effort} Now make it prune. {advice}")
    return str(effort)


def require_a_pass(report: Report) -> None:
    if not report.passed:
        raise NotYet("\n\n".join(str(found) for found in report.failures))


def contender(attempt: Attempt) -> str:
    field: dict[str, Any] = {"yours": attempt.bot_config.source}
    field |= {rival: rival for rival in RIVALS}
    points, forfeits = Counter[str](), list[str]()  # in halves, so that a draw is a whole number
    for one, other in combinations(field, 2):
        result = match("ultimate", field[one], field[other], GAMES, seconds=1, openings=True)
        points[one] += 2 * result.wins + result.draws
        points[other] += 2 * result.losses + result.draws
        forfeits += [game.reason for game in result.games if game.reason]

    table = ", ".join(f"{name} {halves / 2:g}" for name, halves in points.most_common())
    said = f"The points from {GAMES} games for each pair: {table}."
    if forfeits:
        said += f"\n{counted(len(forfeits), 'game')} forfeited. In the first, {forfeits[0]}"
    if points["yours"] < max(points[rival] for rival in RIVALS) + 2 * LEAD:
        raise NotYet(f"It needs to lead by {LEAD} points. {said}")
    return said
