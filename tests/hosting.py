"""A real `noughts serve`, and visitors to it that are not browsers."""

import asyncio
import functools
import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect


def in_a_loop(test):
    """In a thread, since the browser tests keep a loop of their own running in this one."""

    @functools.wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(**fixtures), 60)).result()

    return run


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    def __init__(self, port=0, python=sys.executable, options=()):
        command = [python, "-m", "noughts", "serve", "--port", str(port), *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url, self.port = re.search(
            r"(http://.*:(\d+))/", self.process.stdout.readline()
        ).groups()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    async def post(self, variant, **headers):
        request = HTTPRequest(
            f"{self.url}/rooms", "POST", headers, f"variant={variant}", follow_redirects=False
        )
        return await AsyncHTTPClient().fetch(request, raise_error=False)

    async def room(self, variant="classic"):
        return (await self.post(variant)).headers["Location"]

    async def visit(self, path, cookie, **headers):
        headers["Cookie"] = f"noughts_visitor={cookie}"
        url = f"{self.url.replace('http', 'ws')}{path}/socket"
        visitor = Visitor(await websocket_connect(HTTPRequest(url, headers=headers)))
        await visitor.until(lambda scene: True)
        return visitor


class Visitor:
    def __init__(self, socket):
        self.socket, self.scene = socket, None

    def send(self, action, **details):
        self.socket.write_message(
            json.dumps({"action": action, "version": self.scene["version"]} | details)
        )

    async def next(self):
        message = json.loads(await self.socket.read_message())
        self.scene = message.get("scene", self.scene)
        return message

    async def until(self, wanted):
        while not (self.scene and wanted(self.scene)):
            await self.next()
        return self.scene

    async def sees(self, moves):
        return await self.until(lambda scene: scene["game"]["moves"] == moves.split())

    async def error(self):
        while not (
            error := (message := await self.next()).get("error") or message["scene"].get("error")
        ):
            pass
        return error
