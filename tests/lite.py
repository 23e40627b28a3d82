"""The course's website in Chromium, served under a path, with every other host blocked."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PYODIDE = Path(__file__).parents[1] / "node_modules/pyodide"
# No name resolves, so a worker cannot reach another host either.
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PANEL = "window.jupyterapp?.shell.currentWidget"


class Host(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, target):
        content = source.read()
        self.server.fetched += len(content)
        target.write(content)


@contextmanager
def hosting(site):
    """The server has the site's `url`, and the bytes `fetched` so far."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=site.parent)) as server:
        server.url, server.fetched = f"http://127.0.0.1:{server.server_port}/{site.name}/", 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Notebook:
    def __init__(self, page, server, name):
        self.page = page
        page.set_default_timeout(120_000)
        page.goto(f"{server.url}lab/index.html?path={name}")
        page.wait_for_function(
            f"name => {PANEL}?.context?.path == name && {PANEL}.sessionContext?.session?.kernel",
            arg=name,
        )

    def wait_until_idle(self):
        self.page.wait_for_function(f"{PANEL}.sessionContext.kernelDisplayStatus == 'idle'")

    def command(self, name):
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def type_into(self, number, code):
        script = f"""([number, code]) => {{
            const notebook = {PANEL}.content;
            notebook.activeCellIndex = number;
            notebook.activeCell.model.sharedModel.setSource(code);
        }}"""
        self.page.evaluate(script, [number, code])

    @property
    def cells(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    @property
    def outputs(self):
        return [output for cell in self.cells for output in cell.get("outputs", ())]

    @property
    def faults(self):
        """What was raised, and the cells that were never reached."""
        errors = [one["traceback"] for one in self.outputs if one["output_type"] == "error"]
        code = (cell for cell in self.cells if cell["cell_type"] == "code")
        return errors + [cell["source"] for cell in code if not cell["execution_count"]]
