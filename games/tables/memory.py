"""The shared cache, for what the site can do without while Redis is down."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from redis import RedisError

logger = logging.getLogger(__name__)


@contextmanager
def forgiving() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        logger.warning("Redis does not answer: %s", error)
