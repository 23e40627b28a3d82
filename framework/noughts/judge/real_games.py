"""What a check learns from the real variant: its extra turns, and whether a bot can play it."""

from functools import lru_cache
from itertools import pairwise
from random import Random

from noughts.arena.game_loop import GameLoop
from noughts.core import optional
from noughts.core.state import State, mover
from noughts.core.walks import along, minimax_size
from noughts.judge.report import Report
from noughts.judge.session import Session
from noughts.loading.bots import config_for
from noughts.plugins.built_in import RANDOM
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock

LONGEST = 300  # moves in a random game
LAST_MOVES, SMALL_TREE = 6, 400  # where the bot takes over, so that a full minimax can finish
GAMES = 3


def requires_extra_turns(setting: bool | None, opening: State) -> bool:
    """Return whether students must allow for a player moving twice. By default the game says."""
    if setting is not None:
        return setting
    return optional.has_extra_turns(opening) or _shows_an_extra_turn(opening)


@lru_cache(maxsize=8)
def _shows_an_extra_turn(opening: State) -> bool:
    for moves in _random_games(opening):
        movers = filter(None, map(mover, along(opening, moves)))
        if any(first == second for first, second in pairwise(movers)):
            return True
    return False


@lru_cache(maxsize=8)
def _random_games(opening: State) -> list[list[str]]:
    """Return seeded games of about 3,000 moves in all."""
    rng, games = Random(0), list[list[str]]()
    while sum(map(len, games)) < 3000:
        state, moves = opening, list[str]()
        while not state.is_over and len(moves) < LONGEST:
            moves.append(state.notation(move := optional.random_move(state, rng)))
            state = state.play(move)
        games.append(moves)
    return games


@lru_cache(maxsize=8)
def _endgames(opening: State) -> list[list[str]]:
    """Return the moves that lead to a few positions whose whole trees are small."""
    found = []
    for moves in _random_games(opening):
        states = along(opening, moves)
        late = range(max(0, len(moves) - LAST_MOVES), len(moves))
        small = (n for n in late if mover(states[n]) and minimax_size(states[n], SMALL_TREE))
        found += [moves[:n] for n in [next(small, None)] if n is not None]
        if len(found) == GAMES:
            break
    return found


def played_out(session: Session, report: Report) -> Report:
    """Return the report, unless the bot goes wrong as it finishes some real games."""
    if not report.share or session.bundle.installed:
        return report
    for moves in _endgames(session.opening):
        me = along(session.opening, moves)[-1].player
        runners = {me: session.runner(), 3 - me: InlineRunner(config_for(RANDOM))}
        runners[me].reset()
        runners[me].seed(str(session.seed))
        clock = Clock(0.2, session.clock.limit)
        result = GameLoop(session.opening, moves).run(runners, clock, str(session.seed))
        if fault := result.fault:
            session.was_killed |= fault.killed
            finding = session.finding_of(fault)
            finding.message = f"In a game of {session.terms.setup.spec}, {finding.message}"
            finding.moves, finding.state = result.moves, along(session.opening, result.moves)[-1]
            return session.report("in real games", finding)
    return report
