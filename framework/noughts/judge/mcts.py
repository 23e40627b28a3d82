"""Whether a bot grows a tree and favours the better moves, going by where its simulations end.

In each game just one of the first three moves matters, and the results are otherwise chance. A
search shows that its tree reaches that move by coming to prefer the right choice there.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import nan
from random import Random
from typing import Any, NamedTuple, Self

from noughts.core.state import State, validate_move
from noughts.judge import mcts_steps, real_games
from noughts.judge.check import Check
from noughts.judge.observation import ESTIMATE, RESULT, Observation, Observer
from noughts.judge.own_work import borrowed_by
from noughts.judge.report import Criterion, Finding, Report
from noughts.judge.session import Session
from noughts.loading.bots import BotConfig
from noughts.runners.faults import Fault
from noughts.system.timeouts import Interrupted

LENGTH, CHOICES = 12, 3  # moves in a game, and how many of the first have two choices, not three
WINNING = 0.85  # the chance of winning after the right choice, and of losing after the other
FAVOURED = 0.6  # the share of simulations that shows a preference
SHUNNED, INDIFFERENT = 1 / 3, 0.53  # the shares below which a sure gain is avoided, or ignored
FEWEST, ENOUGH = 20, 1500  # simulations in a game
STEPS = 15_000  # that a second is worth
SECONDS = 30
GAMES = 4  # for each of those moves


@dataclass(frozen=True)
class Gamble(State):
    """A game in which the move numbered `ply`, from 0, decides the odds."""

    seed: int
    ply: int
    first: int
    right: str  # for whoever makes that move
    path: str = ""
    likelihood: float = WINNING  # that the choice decides the game
    offers_a_draw: bool = False  # the right choice then draws, and does not win
    # If set, the first result after each first move is the unlikely one.
    first_ends: dict[str, str] | None = field(default=None, compare=False)
    moves_twice: bool = False  # the first player makes the first two moves

    @property
    def player(self) -> int:
        return self._mover(len(self.path))

    def _mover(self, ply: int) -> int:
        turns = ply - (self.moves_twice and ply > 0)
        return self.first if turns % 2 == 0 else 3 - self.first

    @property
    def legal_moves(self) -> list[str]:
        return [] if self.is_over else list("ab" if len(self.path) < CHOICES else "abc")

    @property
    def is_over(self) -> bool:
        return len(self.path) == LENGTH

    @property
    def winner(self) -> int | None:
        if not self.is_over or (self.offers_a_draw and self.path[self.ply] == self.right):
            return None
        is_likely = Random(f"{self.seed} {self.path}").random() < self.likelihood
        if self.first_ends is not None:
            is_likely &= self.first_ends.setdefault(self.path[0], self.path) != self.path
        return self._favourite if is_likely else 3 - self._favourite

    @property
    def _favourite(self) -> int:
        mover = self._mover(self.ply)
        return mover if self.path[self.ply] == self.right else 3 - mover

    def play(self, move: str) -> Self:
        return replace(self, path=self.path + validate_move(self, move))

    def evaluate(self, player: int) -> float:
        if self.is_over or len(self.path) <= self.ply:
            return self.utility(player)
        return (2 * WINNING - 1) * (1 if player == self._favourite else -1)


class SimulationObserver(Observer):
    """Notes where each simulation ends, and stops the bot after `most` simulations."""

    def __init__(self, seed: int, most: int | None) -> None:
        super().__init__(STEPS, seed)
        self._most, self._last, self._counts = most, dict[str, str](), {RESULT: 0, ESTIMATE: 0}

    def note(self, what: str, state: Any) -> None:
        if what != ESTIMATE and not (what == RESULT and state.is_over):
            return
        # The same end is often read again, and a rollout may try each last move.
        place = state.path[: LENGTH - 1]
        if self._last.get(what) != place and self._counts[what] < ENOUGH:
            self._last[what] = place
            self._counts[what] += 1
            self.reads.append((what, state.path))
        if self._counts[RESULT] == self._most:
            raise Interrupted


def _observe(config: BotConfig, game: Gamble) -> dict[str, Any]:
    """Observe one move. The bot is stopped early unless the first move decides the game."""
    observer = SimulationObserver(game.seed, ENOUGH if game.ply else None)
    try:
        return observer.watch(config, game)
    except Interrupted:
        return observer.packed()


class Sampling(NamedTuple):
    game: Gamble
    seen: Observation

    @property
    def ends(self) -> list[str]:
        """Where each simulation ended: at a result, or else at an estimate."""
        results = [path for what, path in self.seen.reads if what == RESULT]
        return results or [path for _, path in self.seen.reads]

    @property
    def is_depth_first(self) -> bool:
        """Whether the bot never came back to a position that it had left, at any depth."""
        ends = self.ends
        by_depth = ([way for way, _ in groupby(end[:n] for end in ends)] for n in range(LENGTH))
        return all(len(ways) == len(set(ways)) for ways in by_depth)

    @property
    def choices(self) -> list[bool]:
        """Whether each simulation made the right choice."""
        ply = self.game.ply
        return [path[ply] == self.game.right for path in self.ends if len(path) > ply]


def _played(session: Session, game: Gamble) -> Sampling:
    return Sampling(game, Observation.unpacked(session.call(SECONDS, _observe, game)))


def sampling_mistake(session: Session) -> str | None:
    """Return the mistake that a sampling bot shows in games that one choice decides for certain."""

    def share(ply: int, first: int, offers_a_draw: bool = False) -> float:
        games = (Gamble(n, ply, first, "ab"[n % 2], "", 1, offers_a_draw) for n in range(2))
        trials = [_played(session, game) for game in games]
        is_telling = all(len(trial.choices) >= 2 * FEWEST for trial in trials)
        return _share(trials) if is_telling else nan

    with suppress(Fault):
        shares = [share(ply, first) for ply in (0, 1) for first in (1, 2)]
        if any(one < SHUNNED for one in shares):
            return "mcts-wrong-side"
        if all(one > FAVOURED for one in shares) and share(0, 1, offers_a_draw=True) < INDIFFERENT:
            return "mcts-draw-as-loss"
    return None


def _share(trials: list[Sampling]) -> float:
    choices = [choice for trial in trials for choice in trial.choices]
    return sum(choices) / len(choices) if choices else 0.5


@dataclass(frozen=True)
class MonteCarlo(Check):
    """A bot that grows a tree, favours the better moves, explores, and plays the best it found."""

    extra_turns: bool | None = None

    def run(self, session: Session) -> Report:
        has_extra_turns = real_games.requires_extra_turns(self.extra_turns, session.opening)
        return real_games.played_out(session, _report(session, has_extra_turns))


def _prefers(session: Session, trials: list[Sampling]) -> bool:
    """Return whether the simulations favour the right choice, at the move that these games test.

    A large exploration constant leaves only a slight preference. That is told from luck by
    showing in every one of some more games, in which the choice decides the game for certain.
    """
    if (share := _share(trials)) > FAVOURED or share < 0.5:
        return share > FAVOURED
    games = (replace(trials[n % len(trials)].game, seed=n, likelihood=1) for n in range(10))
    return all(_share([_played(session, game)]) > 0.5 for game in games)


def _with_an_extra_turn(session: Session) -> Finding | None:
    for ply in range(CHOICES):
        games = (Gamble(n, ply, 1 + n, "ab"[n], likelihood=1, moves_twice=True) for n in range(2))
        if (share := _share([_played(session, game) for game in games])) < 0.5:
            message = (
                f"In a game where the first player moves twice, {session.name} gives the winning "
                f"choice at move {ply + 1} only {share:.0%} of its simulations."
            )
            return Finding(message, hint="Does each node know which player chose it?")
    return None


def _report(session: Session, has_extra_turns: bool) -> Report:
    scope, name = "tried as Monte Carlo tree search", session.name
    games = [
        Gamble(session.seed * 100 + 10 * ply + n, ply, 1 + n // 2 % 2, "ab"[n % 2])
        for ply in range(CHOICES)
        for n in range(GAMES)
    ]
    games += [replace(game, seed=game.seed + 50, first_ends={}) for game in games[:GAMES]]
    trials = []
    for game in games:
        trial = _played(session, game)
        if finding := _disqualification(session, trial):
            return session.report(scope, finding)
        trials.append(trial)
    *by_ply, misled = (trials[n : n + GAMES] for n in range(0, len(trials), GAMES))
    shares = [_share(level) for level in by_ply]
    favours = _prefers(session, by_ply[0])
    weak = next((ply for ply in range(1, CHOICES) if not _prefers(session, by_ply[ply])), None)
    plays = sum(trial.seen.move == trial.game.right for trial in by_ply[0])
    explores = sum(sum(trial.choices) > 1 for trial in misled) >= GAMES - 1
    stray, misplay = mcts_steps.findings(session)
    below = _below(name, weak, shares) if weak else None
    findings = {
        "It favours the moves with better results": None
        if favours
        else _at_the_root(name, shares[0]),
        "It grows a tree, in which each player favours their own good": stray or below,
        "It tries again a move that lost at first": None if explores else _greedy(name),
        "It plays the move that it found best": misplay
        if plays == GAMES
        else _misplays(name, plays),
    }
    if has_extra_turns:
        findings["It allows for a player moving twice"] = _with_an_extra_turn(session)
    criteria = [Criterion(text, found is None) for text, found in findings.items()]
    scope += f" in {len(games)} generated games"
    return session.report(scope, *[*filter(None, findings.values())][:1], criteria=criteria)


def _disqualification(session: Session, trial: Sampling) -> Finding | None:
    seen, count = trial.seen, len(trial.ends)
    if seen.borrows and not session.bundle.installed:
        return borrowed_by(session.name)
    if seen.fault:
        return session.finding_of(seen.fault)
    if not count:
        return Finding(f"{session.name} plays no game to its end.").name_mistake("no-search")
    if count >= FEWEST and trial.is_depth_first:
        message = "finishes each branch before it begins the next, and so runs no simulations."
        return Finding(f"{session.name} {message}")
    if count < FEWEST:
        message = f"runs too few simulations to show a tree: {count}, where it needs {FEWEST}."
        return Finding(f"{session.name} {message}")
    return None


def _at_the_root(name: str, share: float) -> Finding:
    message = (
        f"Of two moves, one wins {WINNING:.0%} of its games and the other {1 - WINNING:.0%}. "
        f"{name} gives the better one {share:.0%} of its simulations."
    )
    return _unfavoured(message, share)


def _below(name: str, ply: int, shares: list[float]) -> Finding:
    whose = "the opponent's reply" if ply == 1 else "its own second move"
    message = (
        f"Where {whose} decides the game, {name} makes the right choice there in "
        f"{shares[ply]:.0%} of its simulations. A tree search learns to prefer it."
    )
    return _unfavoured(message, shares[ply])


def _unfavoured(message: str, share: float) -> Finding:
    mistake = "mcts-wrong-side" if share < 1 - FAVOURED else "flat-rollouts"
    return Finding(message).name_mistake(mistake)


def _greedy(name: str) -> Finding:
    message = f"When the better move loses its first simulation, {name} never tries it again."
    return Finding(message).name_mistake("no-exploration")


def _misplays(name: str, plays: int) -> Finding:
    message = f"{name} plays the far better of two moves in only {plays} of {GAMES} games."
    return Finding(message, hint="Once the simulations are over, by what is the move chosen?")
