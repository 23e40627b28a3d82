"""The checks `minimax`, `alpha-beta`, `expectimax` and `depth-limited`."""

from dataclasses import dataclass

from noughts.core.wording import counted, listed
from noughts.judge import real_games
from noughts.judge.check import Check
from noughts.judge.observation import ESTIMATE, MOVES, Observation
from noughts.judge.positions import own_board
from noughts.judge.report import Report
from noughts.judge.session import Session
from noughts.judge.trees import pruning
from noughts.judge.trees.flaws import Algorithm, Case, Flaw
from noughts.judge.trees.pruning import Preview
from noughts.judge.trees.trial import Trial
from noughts.plugins.built_in import ALPHA_BETA, EXPECTIMAX, MINIMAX
from noughts.search.reference import MissedCutoff
from noughts.search.tree_families import FULL_SEARCH, LIMITED_SEARCH, WITH_CHANCE
from noughts.search.tree_games import TreeGame


@dataclass(frozen=True)
class Search(Algorithm, Check):
    extra_turns: bool | None = None  # whether a player may move twice. By default, as in the game.

    def run(self, session: Session) -> Report:
        if type(self) in (Minimax, AlphaBeta) and session.adaptation.has_own_board:
            return own_board.judged(session, self.title, self.reading, type(self) is AlphaBeta)
        has_extra_turns = real_games.requires_extra_turns(self.extra_turns, session.opening)
        return real_games.played_out(session, Trial(self, session, has_extra_turns).run())


class Minimax(Search):
    """A bot that plays a best move, and reads every leaf."""

    title, right_bot, reading = "minimax", MINIMAX, "It reads every leaf"

    def flaw_in_reading(self, case: Case, seen: Observation, preview: Preview) -> Flaw | None:
        if unread := _unread_leaves(case.game, seen):
            message = f"never reads the leaf {unread[0]}. {self.title.title()} reads every leaf."
            return Flaw(message, "skips-leaves", unread=unread[0])
        return None


class Expectimax(Minimax):
    """A bot that plays a best move in games with chance, and reads every leaf."""

    title, right_bot = "expectimax", EXPECTIMAX
    families = (FULL_SEARCH[1], *WITH_CHANCE)


@dataclass(frozen=True)
class AlphaBeta(Search):
    """A bot that plays a best move, and reads only what some right alpha-beta would."""

    root_window: bool = False  # α must be carried across the root's moves

    title, right_bot, reading = "alpha-beta", ALPHA_BETA, "It prunes as alpha-beta does"

    def flaw_in_reading(self, case: Case, seen: Observation, preview: Preview) -> Flaw | None:
        game = case.game
        if not (game.has_winners or pruning.is_proven(game, seen)):
            unread = listed(_unread_leaves(game, seen), ", ", 5)
            message = f"plays {seen.move}, but what it leaves unread could change that: {unread}."
            return Flaw(message, "skips-leaves")
        cutoff = pruning.first_missed_cutoff(game, seen, preview, self.root_window)
        return _of_cutoff(game, cutoff) if cutoff else None

    def advice_on_reading(self, case: Case, seen: Observation, preview: Preview) -> str:
        if self.root_window or not pruning.first_missed_cutoff(case.game, seen, preview, True):
            return ""
        return "could prune more, if the best value so far at the root bounded its next move."


@dataclass(frozen=True)
class DepthLimited(Search):
    """A bot with the option `depth`, which uses `state.evaluate` there and looks no further."""

    exact_depth: bool = False  # `depth` must count the root's own move

    title, right_bot, reading = "a depth-limited search", MINIMAX, "It stops at its depth limit"
    families, depths = LIMITED_SEARCH, (1, 2, 3, 4)

    def may_skip_the_root(self) -> bool:
        return not self.exact_depth

    def hint(self, case: Case, seen: Observation) -> str:
        game, depth, option = case
        at_limit = [node for path, node in game.node.walk() if len(path) == depth]
        reached = max((len(path) for _, path in seen.reads), default=0)
        if at_limit and reached != depth:
            return f"With depth={option} it looks {counted(reached, 'move')} ahead."
        if any(node.children for node in at_limit) and all(
            what != ESTIMATE for what, _ in seen.reads
        ):
            return "It never asks state.evaluate. What is a position worth at the depth limit?"
        return ""

    def flaw_in_reading(self, case: Case, seen: Observation, preview: Preview) -> Flaw | None:
        beyond = next((path for _, path in seen.reads if len(path) > (case.depth or 0)), None)
        if beyond is None:
            return None
        return Flaw(
            f"reads {beyond}, which is beyond its limit of depth={case.option}.", "too-deep"
        )


def _unread_leaves(game: TreeGame, seen: Observation) -> list[str]:
    scored = {path for what, path in seen.reads if what != MOVES}
    return [path for path in game.node.leaf_paths if path not in scored]


def _of_cutoff(game: TreeGame, cutoff: MissedCutoff) -> Flaw:
    mover, other = game.mark(cutoff.node.player), game.mark(3 - cutoff.node.player)
    message = (
        f"goes on to {cutoff.searched.label}, which alpha-beta prunes. By then {other} is sure of "
        f"{cutoff.bound:g} at {cutoff.source.label or 'the root'}, and at {cutoff.node.label} "
        f"{mover} has found {cutoff.value:g}, so {other} will never let the game come there."
    )
    return Flaw(message, "no-deep-cutoffs" if cutoff.is_deep else "misses-cutoffs", cutoff=cutoff)
