"""200 rooms of `ultimate` on loopback, each making a move a second for half a minute."""

import asyncio
import random
import time

import psutil

from hosting import Server, Visitor
from measure import report

ROOMS, MOVES = 200, 30


async def play(players: list[Visitor], rng: random.Random, delays: list[float]) -> None:
    start = time.perf_counter() + rng.random()
    for number in range(MOVES):
        await asyncio.sleep(start + number - time.perf_counter())
        mover, other = players[number % 2], players[1 - number % 2]
        if mover.scene["over"]:
            return
        move = rng.choice(list(mover.scene["position"]["choices"]))
        wanted, began = " ".join([*mover.scene["game"]["moves"], move]), time.perf_counter()
        mover.send("move", move=move)
        try:
            await asyncio.wait_for(other.sees(wanted), 5)
        except TimeoutError:
            delays.append(float("inf"))
            return
        delays.append(time.perf_counter() - began)
        await mover.sees(wanted)


async def main(server: Server) -> None:
    rooms, delays = [], []
    for number in range(ROOMS):
        link = await server.room("ultimate")
        rooms.append([await server.visit(link, f"{number}{seat}") for seat in "ab"])
    await asyncio.gather(*(play(room, random.Random(n), delays) for n, room in enumerate(rooms)))
    slow, lost = 1000 * sorted(delays)[len(delays) * 99 // 100], delays.count(float("inf"))
    measured = f"{slow:.0f} ms; {lost} of {len(delays):,} lost"
    report(
        "A move, saved and shown to the other player: 99th percentile",
        measured,
        "100 ms",
        slow < 100 and not lost,
    )
    memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    report("The server's memory", f"{memory:.0f} MB", "300 MB", memory < 300)


async def against_the_expert(server: Server, visitors: int = 30) -> None:
    """Each visitor plays three moves, with an undo, while the server's memory is sampled."""

    async def visit(number: int) -> str:
        visitor, rng = await server.visit("", f"alone{number}"), random.Random(number)
        visitor.send("new", choices={"variant": "ultimate", "b": "expert"})
        await visitor.until(lambda scene: scene["variant"] == "ultimate")
        for action, length in [("move", 2), ("move", 4), ("undo", 2), ("move", 4)]:
            visitor.send(action, move=rng.choice(list(visitor.scene["position"]["choices"])))
            await visitor.until(lambda s, n=length: s["error"] or len(s["game"]["moves"]) == n)
            if visitor.scene["error"]:
                break
        return visitor.scene["error"]

    games, peak = asyncio.gather(*map(visit, range(visitors))), 0.0
    while not games.done():
        family = (parent := psutil.Process(server.process.pid)), *parent.children(recursive=True)
        peak = max(peak, sum(one.memory_info().rss for one in family) / 1e6)
        await asyncio.sleep(0.2)
    failed = sum(map(bool, games.result()))
    what = f"{visitors} visitors play `expert` at `ultimate`: memory of all processes"
    report(what, f"{peak:,.0f} MB; {failed} failed", "2,000 MB", peak < 2000 and not failed)


if __name__ == "__main__":
    for benchmark in (main, against_the_expert):
        with Server() as running:
            asyncio.run(benchmark(running))
