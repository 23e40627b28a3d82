"""`noughts serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from noughts.archive.database import default_path


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 allows your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port. 0 chooses a free port.")
    ] = 8765,
    proxy: Annotated[
        bool, typer.Option("--proxy", help="Trust a reverse proxy's headers.")
    ] = False,
) -> None:
    """Serve the board in a browser, with rooms for playing a friend."""
    import asyncio

    from noughts.server import app

    def announce(address: str) -> None:
        print(f"Play at {address}\nCtrl-C stops the server.", flush=True)

    with suppress(KeyboardInterrupt):
        asyncio.run(app.serve(host, port, default_path(), proxy, announce))
