"""Rooms on the networks, the phones and the browsers that a class really has."""

import asyncio
import re
import socket
import sqlite3
import subprocess
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from driving import cell, marked, play, press, program, until
from firefox import Firefox
from hosting import Server, free_port, in_a_loop
from noughts.archive.store import Archive

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]


@pytest.fixture
def phone(browser):
    contexts = []

    def visit(url):
        options = {"is_mobile": True, "has_touch": True, "ignore_https_errors": True}
        contexts.append(browser.new_context(viewport={"width": 360, "height": 640}, **options))
        (page := contexts[-1].new_page()).goto(url)
        expect(page.get_by_role("status")).to_be_visible()
        return page

    yield visit
    for context in contexts:
        context.close()


def room(phone, url, variant="classic"):
    first = phone(url)
    first.get_by_role("combobox", name="Game").select_option(variant)
    press(first, "Play online")
    expect(first.get_by_text("not here yet")).to_be_visible()
    return first, phone(first.url)


@contextmanager
def relay(port):
    """It passes bytes on, and while `dropping` is set it loses them without a word."""
    dropping = threading.Event()

    def pump(source, target):
        is_broken = False  # a stream with a gap in it is of no more use
        with suppress(OSError), source:
            while data := source.recv(65536):
                if not (is_broken := is_broken or dropping.is_set()):
                    target.sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=pump, args=pair, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}", dropping


def test_a_silent_drop_is_shown_and_what_was_done_during_it_arrives(phone):
    with Server() as server, relay(int(server.port)) as (url, dropping):
        first, second = room(phone, url)
        dropping.set()
        cell(first, "b2").click()
        expect(first.get_by_text("connection is lost")).to_be_in_viewport()
        dropping.clear()
        for page in (first, second):
            expect(marked(page)).to_have_count(1, timeout=40_000)
        expect(first.get_by_text("connection is lost")).to_have_count(0)
        dropping.set()
        first.get_by_label("Your name").fill("W" * 40)
        press(first, "Ask to undo")
        expect(first.get_by_text("connection is lost")).to_be_in_viewport()
        dropping.clear()
        expect(second.get_by_text(f"{'W' * 40} has asked")).to_be_visible(timeout=40_000)
        first.get_by_role("link", name="noughts").click()
        expect(first.get_by_role("link", name="WWW")).to_be_visible()
        for page in (first, second):
            assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_game_is_played_behind_the_manuals_nginx_with_tls(phone, tmp_path):
    nginx, port, pem = program("nginx"), free_port(), tmp_path / "games.pem"
    certificate = ["-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    subprocess.run(
        ["openssl", "req", *certificate, "-out", pem, "-keyout", pem.with_suffix(".key")],
        check=True,
    )
    site = re.search(r"```nginx\n([^`]+)", (ROOT / "docs/how-to/host-games.md").read_text("utf-8"))[
        1
    ]
    with Server(options=["--proxy"]) as server:
        site = site.replace("443", f"127.0.0.1:{port}").replace("8765", server.port)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        http = f"access_log off; {folders} {site.replace('/etc/ssl', str(tmp_path))}"
        top = "daemon off; master_process off; pid pid; events {}"
        (tmp_path / "nginx.conf").write_text(f"{top} http {{ {http} }}")
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "log"]) as proxy:
            try:
                until((tmp_path / "pid").exists)
                pages = room(phone, f"https://127.0.0.1:{port}")
                for number, move in enumerate(["a1", "a2", "b1", "b2", "c1"]):
                    expect(cell(pages[number % 2], move)).to_be_enabled()
                    play(pages[number % 2], move)
                expect(pages[1].get_by_role("status")).to_contain_text("X wins")
                assert [cookie["secure"] for cookie in pages[0].context.cookies()] == [True]
            finally:
                proxy.terminate()


def test_on_a_phone_a_request_and_its_refusal_are_in_view(phone):
    with Server() as server:
        first, second = room(phone, server.url, "3d")
        play(first, "1a1")
        press(first, "Ask to undo")
        expect(second.get_by_role("button", name="Agree")).to_be_in_viewport(ratio=1)
        press(second, "No")
        expect(first.get_by_text("said no")).to_be_in_viewport()
        press(first, "Close")
        expect(first.get_by_text("said no")).to_have_count(0)


def test_play_online_takes_the_forms_variant_and_the_front_page_leads_back(phone):
    with Server() as server:
        page = phone(server.url)
        press(page, "Set up")
        page.get_by_role("combobox", name="Variant").select_option("wild")
        page.get_by_label("Size").fill("4")
        press(page, "Play online")
        expect(page.locator(".nx-variant")).to_have_text("wild:size=4")
        expect(page.get_by_text("right-click")).to_be_hidden()
        link = page.url
        page.get_by_role("link", name="noughts").click()
        page.get_by_role("link", name="wild:size=4").click()
        expect(page).to_have_url(link)


@in_a_loop
async def test_a_finished_game_waits_for_an_archive_that_is_locked():
    with Server() as server:
        link = await server.room("classic:size=2,line=2")
        players = [await server.visit(link, name) for name in "ab"]
        for number, moves in enumerate(["a1", "a1 a2"]):
            players[number].send("move", move=moves[-2:])
            await players[1 - number].sees(moves)
        with closing(sqlite3.connect(Archive().path)) as database:
            database.execute("BEGIN EXCLUSIVE")
            players[0].send("move", move="b1")
            await players[1].until(lambda scene: scene["over"])
            await asyncio.sleep(11)  # past two tries
            database.rollback()
            rows = "SELECT side, result FROM games ORDER BY side"
            until(lambda: database.execute(rows).fetchall() == [(1, "win"), (2, "loss")])


@in_a_loop
async def test_a_game_is_played_in_firefox(tmp_path):
    with Server() as server:
        async with Firefox(program("firefox-esr", "firefox"), tmp_path) as firefox:
            await firefox.visit(server.url)
            await firefox.click("[data-against=person]")
            await firefox.wait_for_text("Player 1's turn")
            for move in ["a1", "a2", "b1", "b2", "c1"]:
                await firefox.click(f"[data-cell={move}]")
                await firefox.wait_for_text(f"played {move}")
            await firefox.wait_for_text("X wins")
