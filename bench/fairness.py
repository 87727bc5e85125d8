"""Fair time over real sockets: `python -m bench.fairness`.

Two equal players race through a delaying proxy. Each taps a fixed, random time after seeing a
slot open, and never holds back, so every slot for which both have the letter is contested.
"""

import argparse
import asyncio
import tempfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from tests.client import Phone
from tests.moves import next_move, sit_together, step
from tests.site import Site
from tests.wifi import Wifi

# No lobby offers this option: it exists to be measured.
SET_FAIR_TIME = """
from games.matches.access import changing
from games.matches.models import Match
for waiting in Match.objects.filter(started_at=None):
    with changing(waiting.table_id) as match:
        match.options = {"fair_time": %s}
        match.save()
"""


@dataclass(frozen=True)
class Tap:
    seat: int
    reaction: float
    accepted: bool


Races = defaultdict[tuple[str, str, str], list[Tap]]  # by table, card and slot, in answer order


async def race(phone: Phone, seat: int, random: Random, races: Races) -> None:
    async def tap(move: dict[str, Any], is_contest: bool) -> None:
        reaction = random.lognormvariate(-0.5, 0.25)  # a median of 0.6 s
        await asyncio.sleep(reaction)
        code = (await phone.act(**move))["code"]
        if is_contest and code in ("", "too_late"):
            races[phone.code, move["card"], move["slot"]].append(Tap(seat, reaction, not code))

    async def draw_and_shout() -> None:
        while step(phone) != "over":
            await asyncio.sleep(0.05)
            if (move := next_move(phone)) and move["do"] != "lay":
                await phone.act(**move)

    seen, tapped = set(), set()
    async with asyncio.TaskGroup() as hands:
        hands.create_task(draw_and_shout())  # apart, or waiting for a draw would delay a tap
        while step(phone) != "over":
            slot, move = phone.regions["prompt"].partition("<input")[2], next_move(phone)
            if move and move["do"] == "lay" and slot not in tapped:
                hands.create_task(tap(move, is_contest=slot not in seen and step(phone) == "lay"))
                tapped.add(slot)
            seen.add(slot)
            await phone.until(partial(phone.shows, phone.revision + 1), seconds=600)


async def measure(site: Any, fair: bool, tables: int, seconds: float, extra: int) -> str:
    links = Wifi(site.port, 10), Wifi(site.port, 10 + extra)
    pairs = [[Phone(site.port), Phone(site.port)] for _ in range(tables)]
    for pair in pairs:
        code = await sit_together("diamino", pair, start=False)
        for phone, link in zip(pair, links, strict=True):
            await phone.leave()
            await phone.join(code, link.port)
    await asyncio.to_thread(site.shell, SET_FAIR_TIME % fair)

    races: Races = defaultdict(list)
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as players:
            for number, pair in enumerate(pairs):
                await pair[0].act(table="start")
                for seat, phone in enumerate(pair):
                    players.create_task(race(phone, seat, Random(f"{number}/{seat}"), races))
    for pair in pairs:
        for phone in pair:
            await phone.leave()
    for link in links:
        link.close()

    # The faster link's answers come first, so when both were accepted the slower one took over.
    contests = [taps for taps in races.values() if len(taps) == 2 and any(t.accepted for t in taps)]
    winners = [[tap for tap in taps if tap.accepted][-1] for taps in contests]
    slower = sum(winner.seat == 1 for winner in winners) / len(contests)
    deserved = sum(
        winner.reaction == min(tap.reaction for tap in taps)
        for winner, taps in zip(winners, contests, strict=True)
    )
    cells = [
        "on" if fair else "off",
        len(contests),
        f"{slower:.1%}",
        f"{deserved / len(contests):.1%}",
    ]
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=12)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--extra", type=int, default=150, help="the slower link's extra ms")
    asked = parser.parse_args()
    print("| fair time | contested slots | won by the slower link | won by the faster hand |")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.start()
        for fair in (True, False):
            print(asyncio.run(measure(site, fair, asked.tables, asked.seconds, asked.extra)))


if __name__ == "__main__":
    main()
