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


if __name__ == "__main__":
    with Server() as running:
        asyncio.run(main(running))
