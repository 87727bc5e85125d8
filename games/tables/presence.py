"""Who has a table's page open. A page that stays silent for `GRACE` seconds is gone."""

from collections.abc import Collection

from django.core.cache import cache

from games.tables.memory import forgiving

GRACE = 12


def _key(table_id: int, device: str) -> str:
    return f"present:{table_id}:{device}"


def mark(table_id: int, devices: Collection[str], seconds: float = GRACE) -> None:
    with forgiving():
        cache.set_many({_key(table_id, device): True for device in devices}, seconds)


def among(table_id: int, devices: Collection[str]) -> set[str]:
    """Those of `devices` that are at the table: all of them, if there is no way to know."""
    with forgiving():
        found = cache.get_many([_key(table_id, device) for device in devices])
        return {device for device in devices if _key(table_id, device) in found}
    return set(devices)
