"""What a live page is sent: a header for its script, then the regions that changed for htmx."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import translation

from games.tables.actions import Receipt
from games.tables.rooms import Room, Visitor

_compact = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class Scene:
    revision: int
    regions: Mapping[str, str]
    facts: Mapping[str, Any]

    @classmethod
    def of(cls, room: Room, visitor: Visitor) -> "Scene":
        with translation.override(visitor.language):
            return cls(room.table.revision, room.regions(visitor), room.facts(visitor))


def header(**fields: Any) -> str:
    text = _compact(fields)
    return "<!--" + text.replace("<", r"\u003c").replace(">", r"\u003e") + "-->"


def message(scene: Scene, shown: Scene | None = None, receipts: Sequence[Receipt] = ()) -> str:
    """Take a page from `shown` to `scene`, and answer its actions in the same breath."""
    before = shown.regions if shown else {}
    changed = "".join(
        f'<div id="{name}" hx-swap-oob="region">{html}</div>'
        for name, html in scene.regions.items()
        if before.get(name) != html
    )
    answers = [{key: value for key, value in vars(one).items() if value} for one in receipts]
    return header(revision=scene.revision, facts=scene.facts, receipts=answers) + changed
