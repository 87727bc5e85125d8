"""Released things that the site has no more use for. Only core/old_names.toml leads here."""

from collections.abc import Callable
from typing import Any

from django.dispatch import receiver

from games.tables.live.broadcast import table_changed

Listener = Callable[[int], None]
listeners: list[Listener] = []  # connect to `table_changed` instead


@receiver(table_changed)
def _call_listeners(table_id: int, **signal: Any) -> None:
    for listener in listeners:
        listener(table_id)
