import asyncio
import base64
import json
from contextlib import suppress
from functools import partial

import pytest
from tornado.httpclient import HTTPClientError
from tornado.netutil import bind_sockets
from tornado.web import Application

from hosting import Server, in_a_loop
from noughts.archive.store import Archive
from noughts.loading.variants import set_up
from noughts.server import app, limits
from noughts.server.lobby import Lobby, LobbyFull
from noughts.server.room import Room


@pytest.fixture
def server():
    with Server() as running:
        yield running


@in_a_loop
async def test_only_the_right_player_with_a_legal_move_changes_the_game(server):
    link = await server.room()
    first, second, watcher = [await server.visit(link, name) for name in "abc"]
    stale = first.scene["version"]
    first.send("move", move="b2")
    for visitor in (first, second, watcher):
        await visitor.sees("b2")
    for visitor, action, details, cause in [
        (watcher, "move", {"move": "a1"}, "watching"),
        (watcher, "name", {"name": "me"}, "watching"),
        (first, "move", {"move": "a1"}, "not your turn"),
        (first, "move", {"move": "b2", "version": stale}, "moved on"),
        (second, "move", {"move": "b2"}, "taken"),
        (second, "move", {"move": ["a1"]}, "is text"),
        (second, "move", {"move": "a" * 3000}, "at most"),
        (second, "prefer", {"coach": True}, "not understood"),
        (second, "restart", {}, "Finish this game"),
        (second, "undo", {}, "no move to take back"),
    ]:
        visitor.send(action, **details)
        assert cause in await visitor.error()
    for malformed in ("{", "[]", '{"action": {}}'):
        second.socket.write_message(malformed)
        assert "not understood" in await second.error()
    second.send("move", move="a1")
    await watcher.sees("b2 a1")


@in_a_loop
async def test_an_undo_and_a_rematch_need_both_and_the_game_goes_into_each_history(server):
    link = await server.room()
    players = [await server.visit(link, name) for name in "ab"]
    moves = ["a1", "a2", "b1", "b2", "c1"]

    async def play(start, stop):
        for number in range(start, stop):
            await players[number % 2].sees(" ".join(moves[:number]))
            players[number % 2].send("move", move=moves[number])
        for player in players:
            await player.sees(" ".join(moves[:stop]))

    async def agree(action, before, after):
        players[1].send(action)
        asked = await players[0].until(lambda scene: "request" in scene["room"])
        assert asked["game"]["moves"] == moves[:before]
        players[0].send(action)
        return [await player.sees(" ".join(moves[:after])) for player in players][1]

    await play(0, 4)
    await agree("undo", 4, 3)
    await play(3, 5)
    scene = await agree("restart", 5, 0)
    assert scene["mayMove"] and [player["score"] for player in scene["players"]] == [1, 0]
    for cookie, results in [("b", ["loss"]), ("c", [])]:
        board = await server.visit("", cookie)
        board.send("panel", name="history")
        history = (await board.until(lambda scene: scene["history"]))["history"]
        assert [row["result"] for row in history["rows"]] == results


@in_a_loop
async def test_a_visitor_has_their_own_games_and_settings(server):
    mine, other = await server.visit("", "a"), await server.visit("", "b")
    mine.send("prefer", theme="chalk", coach=True)
    mine.send("move", move="b2")
    scene = await mine.until(lambda scene: len(scene["game"]["moves"]) == 2 and scene["coach"])
    assert len(scene["coach"]["moves"]) == 7
    for action in ("replay", "resume", "delete"):
        other.send(action, id=1)
        assert "no game 1" in await other.error()
    assert other.scene["preferences"]["theme"] == "plain"
    assert (Archive().records(), Archive().setting("preferences")) == ([], None)


@in_a_loop
async def test_a_visitor_can_name_no_path_and_no_unbounded_option(server, tmp_path):
    (path := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    board = await server.visit("", "a")
    for choices, cause in [
        ({"b": str(path)}, "no bot called"),
        ({"variant": str(path)}, "no variant called"),
        ({"b": "mcts", "b_detail": "simulations=1000000000"}, "up to 100,000"),
        ({"b": "engine", "b_detail": "threads=64"}, "options are"),
        ({"size": "400"}, "up to 20"),
    ]:
        board.send("new", choices=choices)
        assert cause in await board.error()
    game = {"format": 1, "variant": "classic", "players": [str(path), "x"], "moves": ["b2"]}
    data = json.dumps(game | {"winner": None, "ending": "unfinished"}).encode()
    board.send("load", name="game.json", size=len(data), data=base64.b64encode(data).decode())
    await board.sees("b2")
    assert (await server.post(path)).code == 400 and not (tmp_path / "ran").exists()


@in_a_loop
async def test_other_origins_and_floods_are_turned_away(server):
    link = await server.room()
    with pytest.raises(HTTPClientError, match="403"):
        await server.visit(link, "a", Origin="http://elsewhere.invalid")
    assert (await server.post("classic", Origin="http://elsewhere.invalid")).code == 403
    assert (await server.post("classic", Host="elsewhere.invalid")).code == 404
    visitor = await server.visit(link, "a")
    for _ in range(3 * limits.BURST):
        visitor.send("name", name="me")
    assert "Too many messages" in await visitor.error()


@in_a_loop
async def test_rooms_are_limited_and_idle_ones_expire(monkeypatch):
    monkeypatch.setattr(limits, "ROOMS_PER_ADDRESS", 2)
    lobby, setup = Lobby(Archive().path), set_up("classic")
    old, new = (lobby.create(setup, "one") for _ in range(2))
    with pytest.raises(LobbyFull):
        lobby.create(setup, "one")
    lobby.rooms[old].used -= 3600 * limits.IDLE_HOURS + 1
    lobby.expire()
    assert list(lobby.rooms) == [new]


@in_a_loop
async def test_a_post_from_another_site_leaves_the_visitors_cookie_alone(server):
    refused = await server.post("classic", Origin="https://elsewhere.example")
    assert refused.code == 403 and "Set-Cookie" not in refused.headers
    assert "Set-Cookie" in (await server.post("classic")).headers


def test_a_rematch_without_marks_names_one_winner():
    room = Room(set_up("wild"))
    room.table.restart(opener=1)
    for move in ("a1=X", "b1=X", "c1=X"):
        room.table.play(move)
    assert room.scenes([])[None]["status"].endswith("c1=X. Player 2 wins against Player 1.")


@in_a_loop
async def test_in_a_room_chance_moves_by_itself_and_an_undo_does_not_draw_again(server):
    link = await server.room("slippery")
    first, second = [await server.visit(link, name) for name in "ab"]
    games = []
    for _ in range(5):
        await first.sees("")
        first.send("move", move="b2")
        games.append((await second.until(lambda scene: scene["mayMove"]))["game"]["moves"])
        await first.sees(" ".join(games[-1]))
        first.send("undo")
        await second.until(lambda scene: "request" in scene["room"])
        second.send("undo")
        await second.sees("")
    assert len(games[0]) == 2 and games == games[:1] * 5


@in_a_loop
async def test_a_rooms_result_is_changed_by_no_undo_and_by_no_play_alone(server):
    link = await server.room("classic:size=2,line=2")
    players = [await server.visit(link, name) for name in "ab"]
    for number, moves in enumerate(["a1", "a1 a2", "a1 a2 b1"]):
        players[number % 2].send("move", move=moves[-2:])
        for player in players:
            await player.sees(moves)
    players[1].send("undo")
    assert "over" in await players[1].error() and not players[1].scene["mayUndo"]

    alone = await server.visit("", "a")
    alone.send("panel", name="history")
    while not (await alone.until(lambda scene: scene["history"]))["history"]["rows"]:
        alone.send("panel", name="history")
        await alone.next()
    alone.send("resume", id=alone.scene["history"]["rows"][0]["id"], moves=2)
    await alone.sees("a1 a2")
    alone.send("move", move="b2")
    await alone.sees("a1 a2 b2")
    alone.send("panel", name="history")
    statistics = (await alone.until(lambda scene: scene["history"]))["history"]["statistics"]
    assert [line[1:3] for line in statistics] == [["Player 2", 1], ["The other side", 1]]


@in_a_loop
async def test_connections_beyond_the_limit_are_closed_until_others_end(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_LOADS", 2)
    (listener,) = bind_sockets(0, "127.0.0.1")
    (web := app.Server(Application())).add_socket(listener)

    async def answer(connection):
        connection[1].write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        with suppress(ConnectionError):
            return await connection[0].read(4)

    connect = partial(asyncio.open_connection, *listener.getsockname())
    connections = [await connect() for _ in range(3)]
    assert [await answer(one) == b"HTTP" for one in connections] == [True, True, False]
    connections[0][1].close()
    while await answer(await connect()) != b"HTTP":
        pass
    web.stop()
