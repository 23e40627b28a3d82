"""Whether an evaluation function helps a fixed search, against the same search with none.

That search takes a win, avoids a move that loses at once, and otherwise plays the move after which
the evaluation is highest. Ties are broken by a seeded draw.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from noughts.core import solver
from noughts.core.errors import SetupError, TooLarge
from noughts.core.optional import chances, random_move
from noughts.core.state import State, mover
from noughts.judge.attempt import Attempt, NotYet
from noughts.judge.check import Check
from noughts.judge.own_work import Callees
from noughts.judge.report import Finding, Report
from noughts.judge.session import Session, Terms
from noughts.loading.bots import BotConfig
from noughts.runners.faults import Fault
from noughts.search.search_log import SearchLog
from noughts.search.values import sign

Estimate = Callable[[State, int], float]

EVALUATIONS = 45_000  # about so many are asked for, which sets the number of games
FEWEST_PAIRS, MOST_PAIRS = 24, 1000  # of games
MOST_RANDOM_MOVES = 3
LONGEST = 500  # moves, after which a game is a draw
SECONDS = 120
SAMPLED_GAMES = 40
BORROWED = "hands its work to state.evaluate, a built-in bot or the solver, so it earns nothing."
CONSTANT = "gives every position the same value."
IGNORES_THE_PLAYER = "gives both players the same value. It should be for the one who is given."
UPSIDE_DOWN = "It does worse than none. Is the value higher when the given player stands better?"
TOO_WEAK = "With no evaluation it scores 50%. What else tells a good position from a bad one?"
CANNOT_TELL = (
    "In this game not even its own evaluation makes the fixed search play measurably better, so "
    "noughts cannot tell a good one from a bad one. Choose another variant."
)
EXACT = (
    "never misjudges a position, as only a table of answers or a full search can. That is no "
    "estimate, so it earns nothing."
)


class Evaluation(Check):
    """A function of `(state, player)` that makes a fixed search play better."""

    judges_a_bot = False

    def require_suitable(self, terms: Terms) -> None:
        score_needed(terms.setup.opening, terms.seed)

    def run(self, session: Session) -> Report:
        return _report(session, session.opening)


def _report(session: Session, opening: State) -> Report:
    scope, seed = "tried as the evaluation of a fixed search", session.seed
    needed = score_needed(opening, seed)
    try:
        match session.call(SECONDS, _judge, session.name, opening, seed):
            case mistake, message:
                return session.report(scope, _finding(mistake, message))
            case score:
                games = f"{score:.1%} in {_games(opening):,} games"
    except Fault as fault:
        return session.report(scope, session.finding_of(fault))
    report = session.report(f"{scope}, which then scores {games} against the same search with none")
    report.is_measured = True
    if score < needed:
        message = f"With {session.name}, the search scores {score:.1%}, and needs {needed:.1%}."
        hint = UPSIDE_DOWN if score < 1 - needed else TOO_WEAK
        report.findings = [Finding(message, hint=hint)]
        report.accuracy = max(0, (score - 0.5) / (needed - 0.5))
    return report


def _finding(mistake: str | None, message: str) -> Finding:
    first, _, rest = message.partition("\n")
    return Finding(first, mistake, traceback=rest.strip("\n"))


@lru_cache(maxsize=8)
def score_needed(opening: State, seed: int) -> float:
    """Return the passing score: above luck, and a quarter of the built-in evaluation's gain."""
    points = _points(lambda state, player: state.evaluate(player), opening, seed)
    luck = 2.5 * pstdev(_points(_blank, opening, seed)) / sqrt(len(points))
    if type(opening).evaluate is not State.evaluate and fmean(points) < 0.5 + luck:
        raise SetupError(CANNOT_TELL)
    return 0.5 + max(luck, (fmean(points) - 0.5) / 4)


def _blank(state: State, player: int) -> float:
    return 0


def _points(evaluation: Estimate, opening: State, seed: int) -> list[float]:
    """Each pair of games begins with the same few random moves, and has the sides swapped."""
    rng, points = Random(seed), []
    for pair in range(_games(opening) // 2):
        start = opening
        for _ in range(pair % (MOST_RANDOM_MOVES + 1)):
            start = start if start.is_over else rng.choice(_successors(start))
        for me in 1, 2:
            end = _game(start, {me: evaluation, 3 - me: _blank}, rng)[-1]
            points.append((1 + sign(end.utility(me))) / 2)
    return points


@lru_cache(maxsize=8)
def _games(opening: State) -> int:
    game = _game(opening, {1: _blank, 2: _blank}, Random(0))
    choices = sum(len(state.legal_moves) for state in game)
    return 2 * max(FEWEST_PAIRS, min(MOST_PAIRS, EVALUATIONS // choices))


def _game(start: State, sides: dict[int, Estimate], rng: Random) -> list[State]:
    states = [start]
    while not (state := states[-1]).is_over and len(states) < LONGEST:
        if chances(state):
            states.append(state.play(random_move(state, rng)))
        else:
            states.append(_next_state(state, sides[state.player], rng))
    return states


@lru_cache(maxsize=5000)
def _successors(state: State) -> list[State]:
    return [state.play(move) for move in state.legal_moves]


def _next_state(state: State, evaluation: Estimate, rng: Random) -> State:
    me, choices = state.player, rng.sample(_successors(state), len(state.legal_moves))

    def merit(after: State) -> tuple[float, float]:
        if odds := chances(after):
            terms = [(odds[move], merit(after.play(move))) for move in odds]
            return sum(p * one[0] for p, one in terms), sum(p * one[1] for p, one in terms)
        return (after.utility(me), 0) if after.is_over else (0, evaluation(after, me))

    def is_safe(after: State) -> bool:
        return after.player == me or all(end.utility(me) >= 0 for end in _successors(after))

    choices.sort(key=merit, reverse=True)
    return next(filter(is_safe, choices), choices[0])


# The functions below run in the student's own process.


def _judge(
    config: BotConfig, name: str, opening: State, seed: int
) -> float | tuple[str | None, str]:
    """Return the evaluation's score, or else a mistake and a message."""
    rng, evaluation = Random(seed), Attempt(config.source, name).number
    games = (_game(opening, {1: _blank, 2: _blank}, rng) for _ in range(SAMPLED_GAMES))
    states = list(dict.fromkeys(state for game in games for state in game[1:] if mover(state)))
    del states[300:]
    try:
        if any(_borrows(evaluation, state) for state in states[::10]):
            return "not-own-work", f"{name} {BORROWED}"
        first, second, again = ([evaluation(s, player) for s in states] for player in (1, 2, 1))
        if first == second:
            return None, f"{name} {IGNORES_THE_PLAYER if len({*first}) > 1 else CONSTANT}"
        if _is_exact(evaluation, states):
            return "not-own-work", f"{name} {EXACT}"
        return fmean(_points(cache(evaluation) if first == again else evaluation, opening, seed))
    except NotYet as fault:
        return None, str(fault)


def _borrows(evaluation: Estimate, state: State) -> bool:
    log, callees = SearchLog(state), Callees()
    with callees.listening():
        evaluation(log.state, state.opponent)
    return log.evaluated or callees.borrows


def _is_exact(evaluation: Estimate, states: list[State]) -> bool:
    """Return whether the evaluation ranks a small game's positions exactly as the solver does."""
    if not (states and solver.looks_small(states[0])):
        return False
    by_result = defaultdict[float, list[float]](list)
    try:
        for state in states:
            by_result[-solver.solve(state).value].append(evaluation(state, state.opponent))
    except TooLarge:
        return False
    groups = [by_result[result] for result in sorted(by_result)]
    is_telling = len(states) > 100 and len(groups) > 1
    return is_telling and all(max(lower) < min(higher) for lower, higher in pairwise(groups))
