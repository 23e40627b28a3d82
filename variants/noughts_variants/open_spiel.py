"""OpenSpiel's games as variants. A move is OpenSpiel's text for an action, without spaces."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any

import noughts
from noughts import NoughtsError


@dataclass(frozen=True)
class OpenSpiel(noughts.State):
    """Two states are equal if their histories are. OpenSpiel offers no other exact test."""

    game: str
    history: tuple[int, ...]
    player: int
    peer: Any = field(compare=False, repr=False)  # OpenSpiel's own state

    @cached_property
    def _actions(self) -> dict[str, int]:
        actions = self.peer.legal_actions()
        names = ["".join(self.peer.action_to_string(action).split()) for action in actions]
        counts = Counter(names)
        return {
            name if name and counts[name] == 1 else f"{name}#{action}": action
            for name, action in zip(names, actions, strict=True)
        }

    @property
    def legal_moves(self) -> list[str]:
        return list(self._actions)

    @property
    def chances(self) -> dict[str, float]:
        odds = dict(self.peer.chance_outcomes()) if self.peer.is_chance_node() else {}
        return {move: odds[action] for move, action in self._actions.items()} if odds else {}

    def play(self, move: str) -> "OpenSpiel":
        action = self._actions[move if move in self._actions else self.parse(str(move))]
        after = self.peer.child(action)
        mover = after.current_player()  # negative for chance, and at the end
        player = self.player if mover < 0 else 1 if mover == _opener(self.game) else 2
        return OpenSpiel(self.game, (*self.history, action), player, after)

    @property
    def is_over(self) -> bool:
        return bool(self.peer.is_terminal())

    def utility(self, player: int) -> float:
        result: float = self.peer.returns()[_opener(self.game) ^ player - 1]
        return int(result) if result.is_integer() else result

    @property
    def winner(self) -> int | None:
        lead = self.utility(1) if self.is_over else 0
        return None if lead == 0 else 1 if lead > 0 else 2

    @property
    def has_chance(self) -> bool:
        return bool(_loaded(self.game).get_type().chance_mode.name != "DETERMINISTIC")

    @property
    def has_score(self) -> bool:
        return bool(_loaded(self.game).max_utility() != 1)

    @property
    def most_moves(self) -> int:
        return int(_loaded(self.game).max_move_number())

    def __repr__(self) -> str:
        return str(self.peer).rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.game, self.history, self.player)


def _replayed(game: str, history: tuple[int, ...], player: int) -> OpenSpiel:
    peer = _loaded(game).new_initial_state()
    for action in history:
        peer.apply_action(action)
    return OpenSpiel(game, history, player, peer)


@cache
def _opener(game: str) -> int:
    """Return OpenSpiel's number for our player 1. In its chess, for example, that is not 0."""
    return max(0, int(_loaded(game).new_initial_state().current_player()))


@cache
def _loaded(game: str) -> Any:
    try:
        pyspiel = import_module("pyspiel")
    except ImportError:
        raise NoughtsError("openspiel needs the extra of that name: noughts[openspiel].") from None
    if (name := game.partition("(")[0]) not in pyspiel.registered_names():
        known = [one.short_name for one in pyspiel.registered_games() if not _obstacle(one)]
        raise NoughtsError(f"OpenSpiel has no game {name[:60]!r}. Try: {', '.join(known)}.")
    if "filename" in game:  # a spec may come from somebody else's game file
        raise NoughtsError("noughts does not let an OpenSpiel game read a file.")
    try:
        return pyspiel.load_game(game)
    except (RuntimeError, LookupError, ValueError) as error:
        raise NoughtsError(f"OpenSpiel cannot load {game[:200]}: {error}") from None


def _obstacle(kind: Any) -> str | None:
    """Return why noughts cannot play a type of game, or None if it can."""
    needs = {
        "its players do not take turns": kind.dynamics.name == "SEQUENTIAL",
        "it has hidden information": kind.information.name == "PERFECT_INFORMATION",
        "it is not for two players": kind.min_num_players <= 2 <= kind.max_num_players,
        "it is not zero-sum": kind.utility.name == "ZERO_SUM",
        "it hides the odds of its chance events": kind.chance_mode.name != "SAMPLED_STOCHASTIC",
    }
    return next((reason for reason, is_met in needs.items() if not is_met), None)


def openspiel(game: str = "tic_tac_toe") -> OpenSpiel:
    """A game from OpenSpiel, such as game=othello or game=mnk(m=4,n=4,k=3)."""
    loaded = _loaded(game)
    players = loaded.num_players()
    if reason := _obstacle(loaded.get_type()) or (players != 2 and f"it has {players} players"):
        raise NoughtsError(f"noughts cannot play OpenSpiel's {game}, because {reason}.")
    return _replayed(game, (), 1)
