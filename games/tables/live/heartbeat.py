"""The timer that pings each socket, and has each table check who is present."""

import asyncio
from collections.abc import Callable
from math import ceil

from django.conf import settings

INTERVAL = settings.HEARTBEAT_INTERVAL
GRID = 0.1  # beats that fall within this many seconds share one waking of the process


def after(seconds: float, beat: Callable[[], None]) -> asyncio.TimerHandle:
    loop = asyncio.get_running_loop()
    return loop.call_at(ceil((loop.time() + seconds) / GRID) * GRID, beat)
