"""From the names of two players to the seats at a table."""

from noughts.arena.commentary import YOU
from noughts.arena.table import Seat
from noughts.plugins.bots import BotLike, recipe_for
from noughts.plugins.specs import fold

PERSON = "person"  # stands where a bot's name would


def is_person(player: BotLike) -> bool:
    return isinstance(player, str) and fold(player) in (PERSON, "human")


def seats_for(first: BotLike, second: BotLike) -> list[Seat]:
    recipes = [None if is_person(player) else recipe_for(player) for player in (first, second)]
    names = [
        recipe.name if recipe else YOU if any(recipes) else f"Player {number}"
        for number, recipe in enumerate(recipes, 1)
    ]
    if names[0] == names[1]:
        names[1] += " (2)"
    return [Seat(name, recipe) for name, recipe in zip(names, recipes, strict=True)]
