"""One game between two bots."""

import random
from collections.abc import Sequence

from noughts.arena.analysis import ask
from noughts.core.game import Game
from noughts.core.interpreter import seeded
from noughts.core.turn import Turn
from noughts.loading.bots import Bot, BotConfig
from noughts.loading.variants import Setup
from noughts.runners.answers import BadAnswer, blame, is_refusal

GRACE = 0.1  # seconds past the clock, so that a busy machine is not held against a bot


def play_game(setup: Setup, configs: Sequence[BotConfig], seconds: float | None, seed: str) -> Game:
    """Play to the end. A bot that fails, is late or moves illegally forfeits."""
    names = [config.name for config in configs]
    game = Game(setup.spec, names, [], None, "rules", setup.opening, setup.start)
    rng = {player: random.Random(f"{seed}/{player}") for player in (1, 2)}
    bots: dict[int, Bot] = {}
    state = setup.opening
    with seeded(seed):
        while not state.is_over:
            player = state.player
            try:
                if player not in bots:
                    bots[player] = Bot(configs[player - 1])
                    bots[player].prepare(state)
                found = ask(bots[player], state, Turn(rng[player], seconds))
            except (Exception, SystemExit) as error:
                if is_refusal(error):
                    raise
                game.ending = "illegal" if isinstance(error, BadAnswer) else "error"
                game.winner, game.reason = 3 - player, blame(names[player - 1], error)
                return game
            if seconds is not None and found.seconds > seconds + GRACE:
                game.winner, game.ending = 3 - player, "time"
                game.reason = f"{found.bot} took {found.seconds:.2f} s of its {seconds:g} s."
                return game
            game.moves.append(state.notation(found.move))
            state = state.play(found.move)
    game.winner = state.winner
    return game
