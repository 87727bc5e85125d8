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
shared = caches.create_connection("default")

RETRY_AFTER = 3.0  # seconds before a silent Redis is tried again, so that moves do not wait
_failed_at = -RETRY_AFTER


def use(operation: Callable[[BaseCache], T], otherwise: Callable[[], T]) -> T:
    global _failed_at
    if time.monotonic() - _failed_at >= RETRY_AFTER:
        try:
            return operation(shared)
        except RedisError as error:
            logger.warning("Redis does not answer: %s", error)
            _failed_at = time.monotonic()
    return otherwise()
