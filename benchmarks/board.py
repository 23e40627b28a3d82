"""The board in real JupyterLab: how soon a click shows, and how soon a long history opens."""

import re
import shutil
import statistics
import tempfile
import uuid
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright

import noughts
from driving import Lab, press, serving
from measure import report
from noughts.archive.database import transaction
from noughts.archive.store import Archive

# Clicks a button, and gives the milliseconds until the frame in which something has appeared.
TIMED_CLICK = """(button, selector) => new Promise((done) => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - began));
    }).observe(button.closest(".nx-board"), { subtree: true, attributes: true, childList: true });
    button.click();
})"""


def fill(archive: Archive, games: int) -> None:
    for variant in ("classic", "ultimate", "3d", "wild"):
        for game in noughts.match(variant, "random", "rule-based", games=5).games:
            archive.keep(game, 1, uuid.uuid4().hex, None)
    with transaction(archive.path, writing=True) as database:
        columns = "owner, played - id, variant, opponent, result, bots, game, side, random()"
        for _ in range(games // 20 - 1):
            database.execute(f"INSERT INTO games SELECT NULL, {columns} FROM games WHERE id <= 20")


def clicks(board: Locator) -> list[float]:
    times = []
    for _ in range(20):
        free = board.locator(".nx-cell:not([aria-disabled])").last
        shown = f"[aria-label^='{free.get_attribute('data-cell')}, X']"
        times.append(free.evaluate(TIMED_CLICK, shown))
        status = board.locator(".nx-status", has_text=re.compile("random played|wins"))
        if "wins" in status.inner_text():
            press(board, "Play again")
            board.get_by_text(re.compile("^Your turn")).wait_for()
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        fill(Archive(Path(scratch, "noughts_home", "archive.sqlite")), 10_000)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with serving(Path(scratch)) as server:
            lab = Lab.scratch(browser, server)
            board = lab.run("noughts.play('ultimate', 'random', seed=1)")
            times = clicks(board)
            middle = statistics.median(times)
            measured = f"{middle:.0f} ms (slowest {max(times):.0f} ms)"
            report("A click to its mark, saved first; median of 20", measured, "50 ms", middle < 50)
            time = board.get_by_role("button", name="History").evaluate(TIMED_CLICK, ".nx-table")
            report("Opening a history of 10,000 games", f"{time:.0f} ms", "500 ms", time < 500)
