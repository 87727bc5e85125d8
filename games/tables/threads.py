"""Where live tables do their database work, off the event loop.

Channels' own helper closes the connection around every call, which costs more than a move.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import Error, connection, transaction

T = TypeVar("T")
Written = TypeVar("Written")

# SQLite has one writer, so a second thread would only sleep on its lock. Instead, the writes
# that queue up share one wait for the disk. PostgreSQL does as much by itself.
IS_SQLITE = connection.vendor == "sqlite"
TOGETHER = 16 if IS_SQLITE else 1
_threads = ThreadPoolExecutor(1 if IS_SQLITE else 4, "tables")


@dataclass(frozen=True)
class Job:
    write: Callable[[], Any]
    read: Callable[[Any], Any]
    done: Future[Any] = field(default_factory=Future)


_waiting: deque[Job] = deque()


async def in_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, _keeping_the_connection, work)


async def write_then_read(write: Callable[[], Written], read: Callable[[Written], T]) -> T:
    """`read` runs once `write` is committed. `write` runs again if its commit did not happen."""
    _waiting.append(job := Job(write, read))
    _threads.submit(_serve_waiting)
    result: T = await asyncio.wrap_future(job.done)
    return result


def _keeping_the_connection(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        connection.close()
        raise


def _serve_waiting() -> None:
    jobs: list[Job] = []
    with suppress(IndexError):
        while len(jobs) < TOGETHER:
            if (job := _waiting.popleft()).done.set_running_or_notify_cancel():
                jobs.append(job)
    serve(jobs)


def serve(jobs: list[Job]) -> None:
    written = _write_together(jobs) if len(jobs) > 1 else None
    for number, job in enumerate(jobs):
        try:
            job.done.set_result(job.read(written[number] if written else job.write()))
        except Exception as error:
            if isinstance(error, Error):
                connection.close()
            job.done.set_exception(error)


def _write_together(jobs: list[Job]) -> list[Any] | None:
    """What each wrote, or `None` if any failed: each then tries alone, and fails alone."""
    committed: list[Any] = []
    with suppress(Exception), transaction.atomic():
        written: list[Any] = []
        # Not simply after the block, which also ends quietly when an error was caught inside it.
        transaction.on_commit(lambda: committed.extend(written))
        written += [job.write() for job in jobs]
    return committed or None
