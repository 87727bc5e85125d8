"""The site against itself: crowded, old, busy reading rulebooks, and spread over processes."""

import asyncio
import re
import subprocess
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from bench.speed import latency, ours
from bench.speed.load import Mover, drive
from tests.client import Phone
from tests.games.catalogue.files import scan
from tests.moves import step
from tests.servers import PostgreSQL, Redis
from tests.site import Site

WORDS = "dragon pirate jardin trésor château train forêt océan robot marché".split()  # noqa: SIM905


def _megabytes(site: Site) -> int:
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024


def fill_shelves(site: Site) -> None:
    random = Random(0)
    rows = (
        f"{' '.join(random.sample(WORDS, 2))} {n};2-{2 + n % 5};{4 + n % 9};30" for n in range(9000)
    )
    (listing := site.data / "games.csv").write_text("\n".join(["Titre;Joueurs;Âge;Durée", *rows]))
    site.run("import_games", listing)


async def _search(phone: Phone, random: Random) -> float:
    start, query = perf_counter(), urlencode({"q": random.choice(WORDS), "joueurs": 4})
    await asyncio.to_thread(phone.request, f"/ludotheque/?{query}")
    return perf_counter() - start


async def crowd(seconds: float) -> None:
    with ours.serving() as site:
        fill_shelves(site)
        async with AsyncExitStack() as stack:
            diamino, coffre, sheets = [
                await stack.enter_async_context(ours.tables(site, kind, number))
                for kind, number in (("diamino", 125), ("coffre", 125), ("sheet", 100))
            ]
            readers = [partial(_search, Phone(site.port), Random(n)) for n in range(100)]
            paces: dict[str, tuple[Sequence[Mover], float]] = {
                "250 at Diamino, each acting every 2 s": ([t.play for t in diamino], 125),
                "250 at Le Coffre, a table acting every 3 s": ([t.play for t in coffre], 125 / 3),
                "400 on 100 sheets, each written every 15 s": ([t.score for t in sheets], 100 / 15),
                "100 searching 9,000 games every 20 s": (readers, 5),
            }
            runs = await asyncio.gather(*(drive(*pace, 8 * seconds) for pace in paces.values()))
        print("| 1,000 players | p50 / p95 |\n|---|---|")
        for name, run in zip(paces, runs, strict=True):
            print(f"| {name} | {run} |")
        print(f"| errors; peak memory | {sum(run.errors for run in runs)}; {_megabytes(site)} MB |")


async def _whole_matches(site: Site) -> list[list[float]]:
    """Each move's delay, for five matches played side by side but never at the same instant."""
    async with ours.tables(site, "diamino", 5) as tables, asyncio.timeout(300):
        delays: list[list[float]] = [[] for _ in tables]
        while any(step(table.phones[0]) != "over" for table in tables):
            for table, own in zip(tables, delays, strict=True):
                await asyncio.sleep(0.022)
                if delay := await table.play():
                    own.append(delay)
    return delays


async def growth(seconds: float) -> None:
    with ours.serving() as site:
        async with latency.diamino(site, 50) as movers:
            await drive(movers, 200, 2 * seconds)
        new = await _whole_matches(site)
        site.shell("from bench.speed import seed; seed.past_matches(100_000, 20)")
        old = await _whole_matches(site)
    first = median(delay for match in new for delay in match[:100])
    last = median(delay for match in new for delay in match[-100:])
    none, many = (median(delay for match in run for delay in match) for run in (new, old))
    print("| median delay of a move | ratio |\n|---|---|")
    print(f"| a match's last 100 moves against its first 100 | {last / first:.2f}× |")
    print(f"| with 100,000 stored matches against none | {many / none:.2f}× |")


async def reading(seconds: float) -> None:
    with ours.serving() as site:
        (folder := site.data / "scans").mkdir()
        for number in range(12):
            lines = [f"Jeu {number}", *(" ".join(Random(n).sample(WORDS, 8)) for n in range(30))]
            (folder / f"{number}.pdf").write_bytes(scan(*[lines] * 8))
        async with latency.diamino(site, 5) as movers:
            await drive(movers, 30, 2 * seconds)
            idle = await drive(movers, 20, 4 * seconds)
            command = site.command("import_games", folder)
            with subprocess.Popen(command, env=site.environment, stdout=subprocess.DEVNULL) as job:
                busy = await drive(movers, 20, 4 * seconds)
                if job.poll() is not None:
                    raise RuntimeError("The import ended before the measurement did.")
                job.terminate()
    ratio = busy.percentile(0.95) / idle.percentile(0.95)
    print("| five live matches | p50 / p95 |\n|---|---|")
    print(f"| idle | {idle} |\n| during an import with OCR | {busy} ({ratio:.1f}× at p95) |")


async def processes(seconds: float) -> None:
    print("| on PostgreSQL and Redis | 50 tables, p50 / p95 | moves a second |\n|---|---|---|")
    with (
        PostgreSQL() as postgres,
        Redis() as redis,
        ours.serving(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url()) as site,
        site.twin("second") as second,
    ):
        second.start()
        for name, routes in {
            "one process": [[site.port]],
            "two, each table on one": [[site.port], [second.port]],
            "two, each table on both": [[site.port, second.port]],
        }.items():
            tables = partial(latency.diamino, site, routes=routes)
            async with tables(50) as movers:
                await drive(movers, 100, seconds)
                fifty = await drive(movers, 100, 2 * seconds)
            most = latency.capacity(await latency.ramp(tables, seconds))
            print(f"| {name} | {fifty} | {most:.0f} |")
