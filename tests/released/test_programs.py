"""The names that a release has documented are still there."""

import typer
from tornado.httpclient import AsyncHTTPClient

import noughts
from hosting import Server, in_a_loop
from noughts.cli.app import app
from noughts.plugins.registry import registry

DOCUMENTED = {
    "calls": """WIN Game IllegalMove Move NoughtsError State TooLarge Turn analyse best_move bot
        chance check check_variant compare estimate from_leaves hookimpl load make_bot match
        mcts_explorer mcts_slides note optional play plot position practice prove pruning_lab solve
        stepper tournament trace traced train variant verify winning_mark""",
    "commands": """lab list play analyse match new check check-variant exam train prove tournament
        grade site serve history""",
    "variant": "classic misere wild wild-misere 3d ultimate slippery",
    "bot": """random rule-based line-count minimax alpha-beta expectimax mcts perfect fast-mcts
        engine easy medium hard expert""",
    "check": "legal perfect minimax alpha-beta expectimax depth-limited mcts evaluation match",
}


def test_every_documented_name_is_still_there():
    today = {"calls": noughts.__all__, "commands": typer.main.get_command(app).commands}
    today |= registry.catalogue(checks=True).entries
    assert {kind: {*names.split()} - {*today[kind]} for kind, names in DOCUMENTED.items()} == {
        kind: set() for kind in DOCUMENTED
    }


@in_a_loop
async def test_every_route_answers():
    with Server() as server:
        link = await server.room("wild")
        for path, kind in [("/", "html"), (link, "html"), ("/app.js", "javascript")]:
            answer = await AsyncHTTPClient().fetch(server.url + path)
            assert kind in answer.headers["Content-Type"]
        assert (await server.visit(link, "ada")).scene["game"]["variant"] == "wild"
        assert (await server.visit("", "ada")).scene["game"]["variant"] == "classic"
