"""Keep tables moving at a chosen rate, and time each move."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

# Makes one move and gives its delay in seconds, or None if there is none to make just now.
Mover = Callable[[], Awaitable[float | None]]


@dataclass
class Run:
    seconds: float
    delays: list[float] = field(default_factory=list)
    errors: int = 0

    @property
    def rate(self) -> float:
        return len(self.delays) / self.seconds

    def percentile(self, share: float) -> float:
        """In milliseconds."""
        return sorted(self.delays)[int(share * (len(self.delays) - 1))] * 1000

    def __str__(self) -> str:
        errors = f", {self.errors} errors" if self.errors else ""
        return f"{self.percentile(0.5):.1f} / {self.percentile(0.95):.1f} ms{errors}"


async def drive(movers: Sequence[Mover], rate: float, seconds: float) -> Run:
    """Each table makes one move at a time, at uneven moments, `rate` a second between them all."""
    run, interval, end = Run(seconds), len(movers) / rate, perf_counter() + seconds

    async def keep_moving(move: Mover, random: Random) -> None:
        due = perf_counter() + random.random() * interval
        while due < end and perf_counter() < end:
            await asyncio.sleep(due - perf_counter())
            due += random.uniform(0.7, 1.3) * interval
            try:
                if (delay := await move()) is not None:
                    run.delays.append(delay)
            except (OSError, ValueError):
                run.errors += 1

    await asyncio.gather(*(keep_moving(move, Random(n)) for n, move in enumerate(movers)))
    return run
