"""Shows a game's review in a notebook. A click opens a position, and the bot's search there."""

from contextlib import suppress
from functools import partial
from typing import cast

from noughts.arena.review import Review
from noughts.arena.trace import trace
from noughts.core.errors import NoughtsError
from noughts.core.game import headline
from noughts.core.state import mover
from noughts.loading.bots import BotConfig, registered_bot
from noughts.search.trace import summary
from noughts.views.pictures import experiments, results, trees
from noughts.views.pictures.boards import Notes, labels_for
from noughts.views.pictures.sketch import Sketch
from noughts.views.widgets.parts import Canvas, Panel, Sentence, TreeCanvas, button, column, row

SEARCHING = 3  # seconds, after which a traced search is stopped


class ReviewView(Panel):
    def __init__(self, review: Review) -> None:
        self._review = review
        self._chart, self._board = Canvas("The game's value"), Canvas("The position")
        self._title, self._tree = Sentence("nx-words"), TreeCanvas()
        self._chart.on_msg(lambda _, message, __: self.go_to(message["key"]))
        verdicts = [Sentence("nx-words", text) for text in review.sentences]
        opens = [button("Open it", partial(self.go_to, one.number)) for one in review.worst]
        listed = [*map(row, opens, verdicts)] or verdicts
        luck = [Sentence("nx-words", review.luck)] if review.luck else []
        title = Sentence("nx-title", headline(review.game))
        views = row(column(self._chart), column(self._board))
        super().__init__(title, *listed, *luck, views, self._title, self._tree)
        self._show(review.worst[0].number if review.worst else 0)
        self._title.say("Click the chart to open a position, and the search of the bot that moved.")

    def go_to(self, number: int) -> None:
        """Show the position after so many moves, and run the search of its bot again."""
        with self._title.showing_errors():
            self._show(number)
            self._search(number)

    def _show(self, number: int) -> None:
        review, state = self._review, self._review.states[number]
        played, worth = review.game.moves[number : number + 1], review.worths[number]
        caption = f"Played: {''.join(played) or 'nothing'}."
        if best := worth.best[:3]:
            caption += f" {'Best' if worth.is_exact else 'Suggested'}: {' '.join(best)}."
        labels = labels_for(state, dict.fromkeys(played, "?") | dict.fromkeys(best, "✓"))
        self._chart.draw(experiments.of_values(review, number))
        self._board.draw(results.captioned(state, caption, Notes(labels=labels)))

    def _search(self, number: int) -> None:
        game, state = self._review.game, self._review.states[number]
        self._tree.draw(Sketch())
        if number == len(game.moves) or not mover(state):
            return self._title.say("No player moved here.")
        if not (bot := self._bot(state.player)):
            return self._title.say(
                f"{game.players[state.player - 1]} is not a bot that is known here."
            )
        took = game.report_on(number).get("seconds", 0)
        self._title.say("Searching…")
        tree = trace(state, bot, min(took, 1) if took > 0.02 else None, limit=SEARCHING)
        self._title.say(f"{summary(tree)} This is a new search, so it may differ from the game's.")
        return self._tree.show(trees.folding_for(tree, 2, 11), trees.style_for(tree))

    def _bot(self, player: int) -> BotConfig | None:
        game = self._review.game
        if game.played_by:
            return cast(BotConfig, game.played_by[player - 1])
        with suppress(NoughtsError):  # a game's file may name only installed bots
            return registered_bot(
                ((game.bots or game.players)[player - 1] or "").removesuffix(" (2)")
            )
        return None

    def _sketch(self) -> Sketch:
        return experiments.of_review(self._review)
