"""A drill: open a site, let the crowd in, strike, and count the harm."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from bench.drills import faults
from bench.drills.crowd import Crowd
from bench.drills.house import House
from bench.drills.ledger import Verdict


@dataclass(frozen=True)
class Drill:
    fault: Callable[[Crowd], Awaitable[None]]
    times: int
    spread: bool = False
    own_clock: bool = False

    def run(
        self,
        folder: Path,
        times: int,
        *,
        settings: str = "escale.settings",
        copy_of: Path | None = None,
    ) -> Verdict:
        """Tests save time with other settings, and with a data folder that is ready."""
        with House(folder, spread=self.spread, own_clock=self.own_clock) as house:
            house.open(settings, copy_of)
            return asyncio.run(self._strike(house, times))

    async def _strike(self, house: House, times: int) -> Verdict:
        crowd = Crowd(house)
        await crowd.arrive()
        assert not await crowd.stuck(with_host=False), "stuck before any fault"
        for _ in range(times):
            await self.fault(crowd)
        stuck = await crowd.stuck() + await crowd.leave()
        return Verdict.of(crowd.ledger, house.inside("stored"), times, stuck)


DRILLS = {
    "kill-web": Drill(faults.kill_web, 100),
    "kill-web-spread": Drill(faults.kill_web, 10, spread=True),
    "kill-worker": Drill(faults.kill_worker, 2, spread=True),
    "restart-redis": Drill(faults.restart_redis, 3, spread=True),
    "restart-postgresql": Drill(faults.restart_postgresql, 3, spread=True),
    "fill-disk": Drill(faults.fill_disk, 3),
    "repeat-requests": Drill(faults.repeat_requests, 5),
    "repeat-requests-spread": Drill(faults.repeat_requests, 5, spread=True),
    "step-clock": Drill(faults.step_clock, 2, own_clock=True),
    "never-read": Drill(faults.never_read, 2),
}
