"""Tables of this site, played through its sockets with the moves that its boards ask for."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from itertools import count, cycle
from time import perf_counter

from tests.client import Phone
from tests.moves import next_move, step
from tests.site import Site


@contextmanager
def serving(**variables: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder, Site(folder, **variables) as site:
        site.start()
        yield site


class Table:
    def __init__(self, phones: list[Phone]) -> None:
        self.phones = phones
        self._turns = count()

    async def _timed(self, phone: Phone, **form: object) -> float | None:
        """From the tap until every other phone has been sent its effect."""
        start = perf_counter()
        if (await phone.act(**form))["code"]:
            return None  # a deadline came first
        revision = phone.revision
        others = [other for other in self.phones if other is not phone]
        for other in others:
            await other.until(partial(other.shows, revision))
        return max(other.shown_at for other in others) - start

    async def play(self) -> float | None:
        first = next(self._turns) % 2
        for phone in (self.phones[first], self.phones[1 - first]):
            if step(phone) != "over" and (move := next_move(phone)):
                return await self._timed(phone, **move)
        return None

    async def score(self) -> float | None:
        row, seat = divmod(next(self._turns), len(self.phones))
        form = {"do": "write", "row": row + 1, "player": seat + 1, "text": "3+6+2"}
        if (delay := await self._timed(self.phones[seat], **form)) is None:
            raise ValueError("an entry was refused")
        return delay


@asynccontextmanager
async def tables(
    site: Site, kind: str, number: int, routes: Sequence[Sequence[int]] = ()
) -> AsyncIterator[list[Table]]:
    """Tables take the `routes` in turn, and a table's seats take its route's ports in turn."""
    seed = f"from bench.speed import seed; seed.tables({kind!r}, {number})"
    made, seeded = [], json.loads(await asyncio.to_thread(site.shell, seed))
    for (code, cookies), ports in zip(seeded, cycle(routes or [[site.port]])):
        phones = [Phone(ports[n % len(ports)], cookie) for n, cookie in enumerate(cookies)]
        for phone in phones:
            await phone.join(code)
        if kind != "sheet":
            await phones[0].act(table="start")
        made.append(Table(phones))
    await asyncio.sleep(1.5)  # the countdown, and the first pings
    try:
        yield made
    finally:
        await asyncio.gather(*(phone.leave() for table in made for phone in table.phones))
