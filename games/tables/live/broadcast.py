"""Tell whoever shows a table that it changed, in this process and, with Redis, in the others.

A notification carries only the table's id, and receivers read the database. So a lost one loses
no data, and the next heartbeat makes up for it.
"""

import asyncio
import logging
import secrets
from typing import Any

from channels.layers import get_channel_layer
from django.dispatch import Signal
from redis import RedisError

logger = logging.getLogger(__name__)

GROUP = "tables"
PROCESS = secrets.token_hex(8)

# With `table_id`. The sender is the process that made the change. It is sent from any thread, so
# a receiver must be quick and thread-safe.
table_changed = Signal()


def notify(table_id: int) -> None:
    table_changed.send(PROCESS, table_id=table_id)


async def relay() -> None:
    """Carry notifications both ways over the channel layer, for as long as the server runs."""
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
            message = await layer.receive(channel)
            if message["from"] != PROCESS:
                for table_id in message["tables"]:
                    table_changed.send(message["from"], table_id=table_id)

    def pass_on(table_id: int, **signal: Any) -> None:
        loop.call_soon_threadsafe(outgoing.put_nowait, table_id)

    table_changed.connect(pass_on, sender=PROCESS)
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
        table_changed.disconnect(pass_on, sender=PROCESS)
