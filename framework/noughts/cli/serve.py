"""`noughts serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from noughts.archive.database import default_path
from noughts.loading.variants import set_up


def serve(
    files: Annotated[
        list[str] | None, typer.Argument(help="Files with games of your own, to offer as well.")
    ] = None,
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

    for file in files or ():
        set_up(file)  # which registers the file's variant

    def announce(address: str) -> None:
        print(f"Play at {address}\nCtrl-C stops the server.", flush=True)

    with suppress(KeyboardInterrupt):
        asyncio.run(app.serve(host, port, default_path(), proxy, announce))
