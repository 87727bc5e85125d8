"""The order in which a host walks along the shelves."""

import re


def shelf_order(shelf: str) -> tuple[bool, list[str]]:
    """B2 comes before B10, and games with no shelf come last."""
    parts = re.split(r"([0-9]+)", shelf.casefold())
    return not shelf, [part.zfill(12) if part.isdecimal() else part for part in parts]
