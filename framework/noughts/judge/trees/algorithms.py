"""The checks `minimax`, `alpha-beta`, `expectimax` and `depth-limited`."""

from noughts.core.wording import counted, listed
from noughts.judge.check import Check
from noughts.judge.observation import ESTIMATE, MOVES, Observation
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


class Search(Algorithm, Check):
    def run(self, session: Session) -> Report:
        return Trial(self, session).run()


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


class AlphaBeta(Search):
    """A bot that plays a best move, and reads only what some right alpha-beta would."""

    title, right_bot, reading = "alpha-beta", ALPHA_BETA, "It prunes as alpha-beta does"

    def flaw_in_reading(self, case: Case, seen: Observation, preview: Preview) -> Flaw | None:
        game = case.game
        if not (game.has_winners or pruning.is_proven(game, seen)):
            unread = listed(_unread_leaves(game, seen), ", ", 5)
            message = f"plays {seen.move}, but what it leaves unread could change that: {unread}."
            return Flaw(message, "skips-leaves")
        if preview.deepens and len(set(map(len, game.node.leaf_paths))) > 1:
            return None
        cutoff = pruning.first_missed_cutoff(game, seen, preview)
        return _of_cutoff(game, cutoff) if cutoff else None


class DepthLimited(Search):
    """A bot with the option `depth`, which uses `state.evaluate` there and looks no further."""

    title, right_bot, reading = "a depth-limited search", MINIMAX, "It stops at its depth limit"
    families, depths = LIMITED_SEARCH, (1, 2, 3, 4)

    def hint(self, case: Case, seen: Observation) -> str:
        game, depth = case
        at_limit = [node for path, node in game.node.walk() if len(path) == depth]
        reached = max((len(path) for _, path in seen.reads), default=0)
        if at_limit and reached != depth:
            return f"It looks {counted(reached, 'move')} ahead. The root's own move is the first."
        if any(node.children for node in at_limit) and all(
            what != ESTIMATE for what, _ in seen.reads
        ):
            return "It never asks state.evaluate. What is a position worth at the depth limit?"
        return ""

    def flaw_in_reading(self, case: Case, seen: Observation, preview: Preview) -> Flaw | None:
        beyond = next((path for _, path in seen.reads if len(path) > (case.depth or 0)), None)
        if beyond is None:
            return None
        return Flaw(f"reads {beyond}, which is beyond its limit of depth={case.depth}.", "too-deep")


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
