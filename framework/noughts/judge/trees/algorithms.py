"""What minimax, alpha-beta and a depth-limited search must each do on one tree."""

from dataclasses import dataclass, field
from typing import ClassVar

from noughts.core.chance import is_equal
from noughts.core.wording import counted, listed
from noughts.judge.observation import ESTIMATE, MOVES, Observation
from noughts.judge.trees import pruning
from noughts.judge.trees.pruning import MissedCutoff, Preview
from noughts.plugins.built_in import ALPHA_BETA, EXPECTIMAX, MINIMAX
from noughts.search.tree_families import FULL_SEARCH, LIMITED_SEARCH, WITH_CHANCE, Family
from noughts.search.tree_games import TreeGame


@dataclass(frozen=True)
class Flaw:
    """What a search does wrong on one tree."""

    message: str  # to follow the bot's name
    mistake: str | None = None
    hint: str = ""
    right: list[str] = field(default_factory=list)
    cutoff: MissedCutoff | None = None
    unread: str = ""  # the way to a leaf that it should have read


class Algorithm:
    title: ClassVar[str]
    right_bot: ClassVar[str]
    reading: ClassVar[str]  # what it must read, as a criterion
    families: ClassVar[tuple[Family, ...]] = FULL_SEARCH
    depths: ClassVar[tuple[int | None, ...]] = (None,)

    def flaw_in_move(self, game: TreeGame, depth: int | None, seen: Observation) -> Flaw | None:
        values = {
            move: child.value if depth is None else child.value_at(depth - 1)
            for move, child in game.node.branches.items()
        }
        best = game.node.best(list(values.values()))
        right = [move for move in values if is_equal(values[move], best)]
        if seen.fault:
            return Flaw(seen.fault.sentence("").strip(), right=right)
        if seen.move in right:
            return None
        limit = "" if depth is None else f" with depth={depth}"
        return Flaw(
            f"plays {seen.move} for {game.mark(game.player)}{limit}, which is worth "
            f"{values[seen.move or '']:g} to MAX, and not {listed(right, ' or ')}, worth {best:g}.",
            hint=self.hint(game, depth, seen),
            right=right,
        )

    def hint(self, game: TreeGame, depth: int | None, seen: Observation) -> str:
        return ""

    def flaw_in_reading(
        self, game: TreeGame, depth: int | None, seen: Observation, preview: Preview
    ) -> Flaw | None:
        raise NotImplementedError


class Minimax(Algorithm):
    title, right_bot, reading = "minimax", MINIMAX, "It reads every leaf"

    def flaw_in_reading(
        self, game: TreeGame, depth: int | None, seen: Observation, preview: Preview
    ) -> Flaw | None:
        if unread := _unread_leaves(game, seen):
            message = f"never reads the leaf {unread[0]}. {self.title.title()} reads every leaf."
            return Flaw(message, "skips-leaves", unread=unread[0])
        return None


class Expectimax(Minimax):
    title, right_bot = "expectimax", EXPECTIMAX
    families = (FULL_SEARCH[1], *WITH_CHANCE)


class AlphaBeta(Algorithm):
    title, right_bot, reading = "alpha-beta", ALPHA_BETA, "It prunes as alpha-beta does"

    def flaw_in_reading(
        self, game: TreeGame, depth: int | None, seen: Observation, preview: Preview
    ) -> Flaw | None:
        if not (game.has_winners or pruning.is_proven(game.node, seen)):
            unread = listed(_unread_leaves(game, seen), ", ", 5)
            message = f"plays {seen.move}, but what it leaves unread could change that: {unread}."
            return Flaw(message, "skips-leaves")
        depths = {len(path) for path, node in game.node.walk() if not node.children}
        if preview.deepens and len(depths) > 1:
            return None
        cutoff = pruning.first_missed_cutoff(game.node, seen, preview)
        return _of_cutoff(game, cutoff) if cutoff else None


class DepthLimited(Algorithm):
    title, right_bot, reading = "a depth-limited search", MINIMAX, "It stops at its depth limit"
    families, depths = LIMITED_SEARCH, (1, 2, 3, 4)

    def hint(self, game: TreeGame, depth: int | None, seen: Observation) -> str:
        at_limit = [node for path, node in game.node.walk() if len(path) == depth]
        reached = max((len(path) for _, path in seen.reads), default=0)
        if at_limit and reached != depth:
            return f"It looks {counted(reached, 'move')} ahead. The root's own move is the first."
        if any(node.children for node in at_limit) and all(
            what != ESTIMATE for what, _ in seen.reads
        ):
            return "It never asks state.evaluate. What is a position worth at the depth limit?"
        return ""

    def flaw_in_reading(
        self, game: TreeGame, depth: int | None, seen: Observation, preview: Preview
    ) -> Flaw | None:
        beyond = next((path for _, path in seen.reads if len(path) > (depth or 0)), None)
        if beyond is None:
            return None
        return Flaw(f"reads {beyond}, which is beyond its limit of depth={depth}.", "too-deep")


def _unread_leaves(game: TreeGame, seen: Observation) -> list[str]:
    scored = {path for what, path in seen.reads if what != MOVES}
    return [path for path, node in game.node.walk() if not node.children and path not in scored]


def _of_cutoff(game: TreeGame, cutoff: MissedCutoff) -> Flaw:
    path, bound = cutoff.path, cutoff.bound
    mover, other = game.mark(cutoff.mover), game.mark(3 - cutoff.mover)
    message = (
        f"goes on to {path}{cutoff.searched}, which alpha-beta prunes. By then {other} is sure of "
        f"{bound.value:g} at {bound.path or 'the root'}, and at {path} {mover} has found "
        f"{cutoff.value:g}, so {other} will never let the game come there."
    )
    if len(path) - len(bound.path) > 1:
        hint = "That bound comes from further up than the parent. Do both α and β reach each call?"
        return Flaw(message, "no-deep-cutoffs", hint, cutoff=cutoff)
    return Flaw(message, "misses-cutoffs", cutoff=cutoff)
