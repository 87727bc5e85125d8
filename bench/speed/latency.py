"""Tap to opponent, and moves a second, for the site and its rivals under the same driver."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from math import nan
from pathlib import Path

from bench.speed import ours, plot, rivals
from bench.speed.load import Mover, Run, drive
from tests.site import Site

Tables = Callable[[int], AbstractAsyncContextManager[list[Mover]]]

NAMES = {
    "site": "Escale à jeux",
    "durable": "boardgame.io, durable",
    "store-first": "boardgame.io, durable, storing first",
    "memory": "boardgame.io, in memory",
    "floor": "floor",
}
RATES = (100, 200, 300, 400, 500, 600, 700, 800, 1000, 1200, 1600, 2400)
TOLERATED = 100  # ms at p95


@asynccontextmanager
async def diamino(
    site: Site, number: int, routes: Sequence[Sequence[int]] = ()
) -> AsyncIterator[list[Mover]]:
    async with ours.tables(site, "diamino", number, routes) as tables:
        yield [table.play for table in tables]


async def ramp(tables: Tables, seconds: float) -> list[Run]:
    """Raise the rate over 200 tables until the delay is no longer tolerable."""
    runs = []
    async with tables(200) as movers:
        for rate in RATES:
            runs.append(await drive(movers, rate, seconds))
            if runs[-1].percentile(0.95) > TOLERATED:
                break
    return runs


def capacity(runs: list[Run]) -> float:
    return max((run.rate for run in runs if run.percentile(0.95) <= TOLERATED), default=0)


async def _measure(tables: Tables, seconds: float) -> tuple[Run, Run, list[Run]]:
    async with tables(50) as movers:
        await drive(movers, 200, seconds)  # warms the caches and the compiler
        fifty = await drive(movers, 100, 2 * seconds)
    async with tables(1) as movers:
        one = await drive(movers, 6, 4 * seconds)
    return one, fifty, await ramp(tables, seconds)


async def report(seconds: float, picture: Path | None) -> None:
    rivals.install_peer()
    with ours.serving() as site:
        results = {"site": await _measure(partial(diamino, site), seconds)}
    for name in list(NAMES)[1:]:
        with rivals.serving(name) as port:
            results[name] = await _measure(partial(rivals.tables, name, port), seconds)

    print("| tap → opponent, p50 / p95 | 1 table | 50 tables | moves a second, p95 under 100 ms |")
    print("|---|---|---|---|")
    for name, (one, fifty, runs) in results.items():
        print(f"| {NAMES[name]} | {one} | {fifty} | {capacity(runs):.0f} |")
    for name in ("durable", "store-first", "floor"):
        *mine, my_runs = results["site"]
        *theirs, their_runs = results[name]
        ratios = [
            " / ".join(f"{a.percentile(share) / b.percentile(share):.1f}×" for share in (0.5, 0.95))
            for a, b in zip(mine, theirs, strict=True)
        ]
        moves = capacity(my_runs) / (capacity(their_runs) or nan)
        print(f"| ratio to {NAMES[name]} | {ratios[0]} | {ratios[1]} | {moves:.2f}× |")
    if picture:
        curves = {
            NAMES[name]: [(run.rate, run.percentile(0.95)) for run in runs]
            for name, (_one, _fifty, runs) in results.items()
        }
        picture.write_text(plot.svg(curves))
