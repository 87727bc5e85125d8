"""Where live tables do their database work, off the event loop.

Channels' own helper closes the connection around every call, which costs more than a move.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import Error, connection

T = TypeVar("T")

# SQLite has one writer, and a second thread would only sleep on its lock.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "tables")


def _keeping_the_connection(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        connection.close()
        raise


async def in_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, _keeping_the_connection, work)
