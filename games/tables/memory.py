"""The shared cache, for what the site can do without while Redis is down."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import BaseCache, caches
from redis import RedisError

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Under ASGI, Django's own `cache` would open a new connection to Redis for every request.
cache = caches.create_connection("default")

RESPITE = 3.0  # seconds for which we leave a silent Redis alone, rather than make each move wait
_failed_at = -RESPITE


def consult(ask: Callable[[BaseCache], T], otherwise: Callable[[], T]) -> T:
    global _failed_at
    if time.monotonic() - _failed_at >= RESPITE:
        try:
            return ask(cache)
        except RedisError as error:
            logger.warning("Redis does not answer: %s", error)
            _failed_at = time.monotonic()
    return otherwise()
