"""Where a game was lost, and what was only bad luck."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from noughts.archive import files
from noughts.arena import assessment
from noughts.arena.assessment import Change, Worth
from noughts.arena.coach import WORDS
from noughts.core.arguments import checked
from noughts.core.display import FilePath, Shown
from noughts.core.game import FORFEITS, Game, headline
from noughts.core.optional import chances, is_numeric
from noughts.core.progress import Progress
from noughts.core.state import State, move_numbers
from noughts.core.wording import printable
from noughts.loading.bots import BotLike, config_for

SECONDS = 0.1  # for each position that cannot be solved
MOST_LISTED = 3
NOISE = 0.1  # a smaller estimated loss is listed only if the loser made no larger one


@dataclass(frozen=True)
class Review(Shown):
    """A game, with the value of each of its positions."""

    game: Game = field(repr=False)
    judge: str  # the bot that made the estimates
    worths: list[Worth] = field(repr=False)

    @cached_property
    def states(self) -> list[State]:
        return self.game.states

    @property
    def values(self) -> list[float]:
        """Return each position's value for player 1."""
        return [worth.value for worth in self.worths]

    def opinion(self, number: int) -> float | None:
        """Return what a bot said a position was worth as it moved there, for player 1."""
        value = self.game.report_on(number).get("value")
        return value and (value if self.states[number].player == 1 else -value)

    @cached_property
    def _changes(self) -> list[Change]:
        return [*assessment.changes(self.states, self.game.moves, self.worths)]

    @cached_property
    def worst(self) -> list[Change]:
        """Return the costliest moves of the loser, or of both players if nobody lost."""
        own = [one for one in self._changes if one.better and one.player != self.game.winner]
        ranked = sorted(own, key=lambda one: (one.loss, one.number), reverse=True)
        clear = [one for one in ranked if one.loss > (0 if one.is_exact else NOISE)]
        doubtful = [one for one in ranked if not one.is_exact and self.game.winner]
        other = [one for one in doubtful if self.game.moves[one.number] not in one.better]
        return clear[:MOST_LISTED] or other[:1] or doubtful[-1:]

    def sentence_on(self, change: Change) -> str:
        game, move = self.game, self.game.moves[change.number]
        text = (
            f"Move {self._number(change.number)}: {game.players[change.player - 1]} played {move}"
        )
        if move in change.better:
            return f"{text}. {self.judge} would have too, but could prove the result only after it."
        if change.is_exact and not is_numeric(game.opening):
            old, new = (WORDS.get(round(value)) for value in (change.before, change.after))
            text += f", which turned {old} into {new}."
        else:
            text += f", which changed the game's value {change}."
        basis = "That is exact." if change.is_exact else f"That is an estimate by {self.judge}."
        return f"{text} Try {' or '.join(change.better[:2])}. {basis}"

    def _number(self, index: int) -> int:
        return move_numbers(self.states)[index + 1]

    @property
    def sentences(self) -> list[str]:
        """Return a verdict on each of the worst moves, or else say that there were none."""
        game, said = self.game, [*map(self.sentence_on, self.worst)]
        who = f"{game.players[2 - game.winner]} made no" if game.winner else "Neither player made a"
        if not said and all(one.is_exact for one in self._changes):
            said = [f"{who} mistake."]
        return said or [f"{who} mistake that {self.judge} can see."]

    @property
    def luck(self) -> str:
        """Return a sentence on the loser's worst luck, if the game has chance."""
        draws = (one for one in self._changes if not one.better)
        luck = max(map(self._for_the_loser, draws), key=lambda one: one.loss, default=None)
        if not luck or luck.loss <= 0:
            return ""
        gave = f"after move {self._number(luck.number)} chance gave {self.game.moves[luck.number]}"
        basis = "" if luck.is_exact else " That is an estimate."
        return f"The worst luck for {self.game.players[luck.player - 1]}: {gave}, {luck}.{basis}"

    def _for_the_loser(self, change: Change) -> Change:
        if change.player != self.game.winner:
            return change
        return change._replace(player=3 - change.player, before=-change.before, after=-change.after)

    def as_dict(self) -> dict[str, Any]:
        """Return the review as a dictionary that can be written as JSON."""
        moves = [self._facts(change) for change in self._changes]
        worst = [moves[change.number] for change in self.worst]
        return {"judge": self.judge, "values": self.values, "moves": moves, "worst": worst}

    def _facts(self, change: Change) -> dict[str, Any]:
        return {
            "number": self._number(change.number),
            "player": change.player if change.better else None,
            "move": self.game.moves[change.number],
            "before": change.before,
            "after": change.after,
            "loss": change.loss,
            "best": [*change.better],
            "exact": change.is_exact,
            "reported": self.game.report_on(change.number),
        }

    def __str__(self) -> str:
        forfeit = (self.game.reason or "").partition("\n")[0] * (self.game.ending in FORFEITS)
        lines = headline(self.game), forfeit, *self.sentences, self.luck
        return printable("\n".join(filter(None, lines)))


@checked
def review(
    game: Game | FilePath,
    bot: BotLike | None = None,
    seconds: float = SECONDS,
    *,
    on_progress: Progress | None = None,
) -> Review:
    """Find the moves that lost a game. In a notebook, click the chart to see any position.

    Args:
        game: A game, or the path of a game's file.
        bot: The bot that estimates the positions that cannot be solved. The default is `engine` if
            the game has compiled rules, and otherwise a search in Python.
        seconds: The time for each estimate.
        on_progress: Called with the number of positions done and the total.

    Returns:
        The `values` of the positions for player 1, and the `worst` moves. Each of those has its
        `number` from 0, its `loss`, the `better` moves, and whether the verdict `is_exact`.
    """
    game = game if isinstance(game, Game) else files.load(game)
    judge = assessment.usual_judge(game.opening) if bot is None else config_for(bot)
    states, advance = game.states, on_progress or (lambda *_: None)
    worths = assessment.worths_of(
        states, judge, seconds or SECONDS, lambda n: advance(n, len(states))
    )
    return Review(game, judge.name, worths)


def last_turn(states: Sequence[State], moves: Sequence[str]) -> str:
    """Judge the previous move of the player to move and its luck, if chance moved recently."""
    me, text, states, moves = states[-1].player, "", states[-9:], moves[-8:]
    worths = assessment.solved_from_the_end(states) if any(map(chances, states)) else []
    for change in reversed([*assessment.changes(states, moves, worths)]):
        move = moves[change.number]
        if change.player == me and change.better:
            verdict = (
                f"a mistake, which changed the game's value {change}"
                if change.loss
                else "a best move"
            )
            return f"Your {move} was {verdict}. {text}".strip()
        if change.player == me and change.loss:
            kind = "bad" if change.loss > 0 else "good"
            text = f"Chance then gave {move}: {kind} luck, {change}."
    return ""
