"""Where live tables do their database work, off the event loop.

Channels' own helper closes the connection around every call, which costs more than a move. Handing
work to a thread is slow too, so the jobs that are waiting are handed over as one batch.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import Error, connection, transaction

T = TypeVar("T")
Written = TypeVar("Written")

# SQLite has one writer, so a second thread would only sleep on its lock. Instead, the writes
# that queue up share one wait for the disk. PostgreSQL does as much by itself.
THREADS, BATCH_SIZE = (1, 32) if connection.vendor == "sqlite" else (4, 1)


@dataclass(frozen=True)
class Job:
    write: Callable[[], Any] | None
    read: Callable[[Any], Any]


Answer = asyncio.Future[Any]

_threads = ThreadPoolExecutor(THREADS, "tables")
# Only the event loop touches these two.
_waiting: deque[tuple[Job, Answer]] = deque()
_idle = THREADS


def in_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    return _queue(Job(None, lambda _nothing: work()))


def write_then_read(
    write: Callable[[], Written], read: Callable[[Written], T]
) -> asyncio.Future[T]:
    """`read` runs once `write` is committed. `write` runs again if its commit did not happen."""
    return _queue(Job(write, read))


def _queue(job: Job) -> Answer:
    loop = asyncio.get_running_loop()
    _waiting.append((job, answer := loop.create_future()))
    loop.call_soon(_start_batch, loop)  # with whatever else arrives in this turn of the loop
    return answer


def _start_batch(loop: asyncio.AbstractEventLoop) -> None:
    global _idle
    if _idle and _waiting:
        _idle -= 1
        taken = [_waiting.popleft() for _ in range(min(len(_waiting), BATCH_SIZE))]
        jobs, answers = zip(*taken, strict=True)
        _threads.submit(
            lambda: loop.call_soon_threadsafe(_finish_batch, loop, answers, serve(jobs))
        )


def _finish_batch(
    loop: asyncio.AbstractEventLoop, answers: Sequence[Answer], outcomes: list[Any]
) -> None:
    global _idle
    _idle += 1
    for answer, outcome in zip(answers, outcomes, strict=True):
        if not answer.cancelled():
            (answer.set_exception if isinstance(outcome, Exception) else answer.set_result)(outcome)
    loop.call_soon(_start_batch, loop)


def serve(jobs: Sequence[Job]) -> list[Any]:
    """What each job read, or the exception that it raised."""
    written = _write_together({n: job.write for n, job in enumerate(jobs) if job.write})
    outcomes = []
    for n, job in enumerate(jobs):
        try:
            outcomes.append(job.read(written[n] if n in written else job.write and job.write()))
        except Exception as error:
            if isinstance(error, Error):
                close_if_broken()
            outcomes.append(error)
    return outcomes


def close_if_broken() -> None:
    """And only then: on a full disk SQLite goes on reading, unless its last connection closes."""
    if not connection.is_usable():
        connection.close()


def _write_together(writes: dict[int, Callable[[], Any]]) -> dict[int, Any]:
    """What each wrote, or nothing if any failed: each then tries alone, and fails alone."""
    committed: dict[int, Any] = {}
    if len(writes) > 1:
        with suppress(Exception), transaction.atomic():
            written: dict[int, Any] = {}
            # Not after the block, which also ends quietly when an error was caught inside it.
            transaction.on_commit(lambda: committed.update(written))
            written |= {n: write() for n, write in writes.items()}
    return committed
