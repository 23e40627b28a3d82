"""Drives the system's Firefox over WebDriver BiDi, since Playwright needs a build of its own."""

import asyncio
import json
import re
import subprocess

from tornado.websocket import websocket_connect


class Firefox:
    def __init__(self, path, profile):
        (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
        command = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)

    async def __aenter__(self):
        address = next(
            found for line in self.process.stderr if (found := re.search(r"ws://\S+", line))
        )
        self.socket = await websocket_connect(f"{address[0]}/session")
        await self.call("session.new", capabilities={})
        self.tab = (await self.call("browsingContext.create", type="tab"))["context"]
        return self

    async def __aexit__(self, *_):
        with self.process:
            self.process.terminate()

    async def call(self, method, **params):
        await self.socket.write_message(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(await self.socket.read_message())
        assert answer["type"] == "success", answer
        return answer["result"]

    async def wait_for(self, expression):
        options = {"expression": expression, "target": {"context": self.tab}, "awaitPromise": False}
        while (found := (await self.call("script.evaluate", **options))["result"])[
            "type"
        ] == "null":
            await asyncio.sleep(0.05)
        return found

    async def wait_for_text(self, text):
        await self.wait_for(f"document.body.innerText.includes({text!r}) || null")

    async def visit(self, url):
        await self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")
        await self.wait_for("document.querySelector('[role=status]')")

    async def click(self, selector):
        element = await self.wait_for(f"document.querySelector({selector!r})")
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        actions = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        await self.call("input.performActions", context=self.tab, actions=[mouse])
