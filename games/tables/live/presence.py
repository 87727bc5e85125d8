"""Who has a table's page open. A page that stays silent for `GRACE` seconds is gone."""

from collections.abc import Collection
from time import time

from django.conf import settings
from django.core.cache import BaseCache

from escale.core import cache

GRACE = settings.PRESENCE_GRACE


def _key(table_id: int, device: str) -> str:
    return f"present:{table_id}:{device}"


def mark(table_id: int, devices: Collection[str], seconds: float = GRACE) -> None:
    marks = {_key(table_id, device): time() for device in devices}
    if marks:
        cache.use(lambda shared: shared.set_many(marks, seconds), otherwise=list)


def among(table_id: int, devices: Collection[str]) -> set[str]:
    """Those of `devices` that are at the table: all of them, if there is no way to know."""
    keys = {_key(table_id, device): device for device in devices}

    def marked(shared: BaseCache) -> set[str]:
        # A cache expires by the wall clock. Set back an hour, it would keep a mark for an hour.
        return {keys[key] for key, at in shared.get_many(keys).items() if at < time() + GRACE}

    return cache.use(marked, otherwise=lambda: set(devices))
