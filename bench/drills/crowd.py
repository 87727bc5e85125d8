"""Two matches between people, one against a bot, a shared sheet and a host at the desk."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from bench.drills.house import House
from bench.drills.ledger import Ledger
from bench.drills.people import Guest, Host, Person, Player, Scorer

PATIENCE = 300  # seconds, after which whoever gets nothing done is stuck


class Crowd:
    def __init__(self, house: House) -> None:
        self.house, self.ledger = house, Ledger()
        self.tables: list[Sequence[Guest]] = []
        self._lives: list[asyncio.Task[None]] = []

    @property
    def guests(self) -> list[Guest]:
        return [guest for table in self.tables for guest in table]

    async def arrive(self) -> None:
        await self._match("diamino", people=2)
        await self._match("coffre", people=2)
        await self._match("diamino", people=1)
        scorers = [Scorer(self.house.port(number), self.ledger) for number in range(2)]
        form = {"kind": "counters", "winning": "highest", "players": ["Léa", "Tom"]}
        address, _page = scorers[0].phone.request("/scores/nouvelle/?titre=Drill", form)
        for scorer in scorers:
            scorer.code = address.rsplit("/", 1)[1]
        self.tables.append(scorers)
        self.host = await asyncio.to_thread(Host, self.house, self.ledger)
        self._lives = [asyncio.create_task(person.live()) for person in (*self.guests, self.host)]

    async def _match(self, game: str, people: int) -> None:
        players = [Player(self.house.port(number), self.ledger) for number in range(people)]
        code = players[0].phone.open_table(game)
        for player in players:
            player.code = code
            await player.act({"table": "sit"})
        await players[0].act({"table": "start", "level": 1})
        self.tables.append(players)

    async def until(self, condition: Callable[[], object], seconds: float = PATIENCE) -> None:
        async with asyncio.timeout(seconds):
            while not condition():
                for life in self._lives:
                    if life.done():
                        life.result()  # a person who failed must fail the drill
                await asyncio.sleep(0.05)

    async def stuck(self, *, with_host: bool = True) -> int:
        """Wait for every table, and the host, to get more done. Gives how many never did."""
        groups: list[Sequence[Person]] = [*self.tables, *[[self.host]] * with_host]

        def deeds() -> list[int]:
            return [sum(person.deeds for person in group) for group in groups]

        def idle() -> int:
            return sum(now == then for now, then in zip(deeds(), before, strict=True))

        before = deeds()
        with suppress(TimeoutError):
            await self.until(lambda: not idle())
        return idle()

    async def leave(self) -> int:
        """Everyone finishes what they are doing. Gives how many could not."""
        for person in (*self.guests, self.host):
            person.is_leaving = True
        done, unfinished = await asyncio.wait(self._lives, timeout=PATIENCE)
        for life in done:
            life.result()
        for guest in self.guests:
            await guest.phone.leave()
        return len(unfinished)
