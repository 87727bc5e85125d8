"""Tell whoever shows a table that it changed, in this process and, with Redis, in the others.

A ring carries nothing but the table's id: listeners read the database. So a lost ring loses no
data, and the next heartbeat makes up for it.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from itertools import product

from channels.layers import get_channel_layer
from redis import RedisError

logger = logging.getLogger(__name__)

GROUP = "tables"
PROCESS = secrets.token_hex(8)

Listener = Callable[[int], None]  # called from any thread, so it must be quick and thread-safe
listeners: list[Listener] = []
_to_other_processes: list[Listener] = []


def ring(table_id: int) -> None:
    for listener in (*listeners, *_to_other_processes):
        listener(table_id)


async def relay() -> None:
    """Carry rings both ways over the channel layer, for as long as the server runs."""
    layer = get_channel_layer()
    if layer is None:
        return
    loop = asyncio.get_running_loop()
    outgoing: asyncio.Queue[int] = asyncio.Queue()

    async def send() -> None:
        while True:
            tables = {await outgoing.get()}
            while not outgoing.empty():
                tables.add(outgoing.get_nowait())
            await layer.group_send(GROUP, {"tables": list(tables), "from": PROCESS})

    async def receive() -> None:
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        while True:
            rung = await layer.receive(channel)
            if rung["from"] != PROCESS:
                for listener, table_id in product(listeners, rung["tables"]):
                    listener(table_id)

    def pass_on(table_id: int) -> None:
        loop.call_soon_threadsafe(outgoing.put_nowait, table_id)

    _to_other_processes.append(pass_on)
    try:
        while True:
            try:
                async with asyncio.TaskGroup() as both_ways:
                    both_ways.create_task(send())
                    both_ways.create_task(receive())
            except* (RedisError, OSError) as errors:
                logger.warning("Redis does not answer: %s", errors.exceptions[0])
                while not outgoing.empty():
                    outgoing.get_nowait()
                await asyncio.sleep(1)
    finally:
        _to_other_processes.remove(pass_on)
