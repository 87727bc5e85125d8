"""What a live page is sent: a header for its script, then the regions that changed for htmx."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.utils import translation

from games.tables.actions import Receipt
from games.tables.rooms import Room, Visitor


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
    text = json.dumps(fields, ensure_ascii=True, separators=(",", ":"))
    return "<!--" + text.replace("<", r"\u003c").replace(">", r"\u003e") + "-->"


def message(scene: Scene, shown: Scene | None = None, receipts: Sequence[Receipt] = ()) -> str:
    """Take a page from `shown` to `scene`, and answer its actions in the same breath."""
    changed = "".join(
        f'<div id="{name}" hx-swap-oob="region">{html}</div>'
        for name, html in scene.regions.items()
        if shown is None or shown.regions.get(name) != html
    )
    answers = [{key: value for key, value in asdict(one).items() if value} for one in receipts]
    return header(revision=scene.revision, facts=scene.facts, receipts=answers) + changed
