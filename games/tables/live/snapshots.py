"""What a live page is sent: a header for its script, then the regions that changed for htmx."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import translation

from games.tables.live.actions import Receipt
from games.tables.live.pages import LivePage, Visitor

_compact = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class Snapshot:
    revision: int
    regions: Mapping[str, str]
    facts: Mapping[str, Any]

    @classmethod
    def of(cls, page: LivePage, visitor: Visitor) -> "Snapshot":
        with translation.override(visitor.language):
            return cls(page.table.revision, page.regions(visitor), page.facts(visitor))


def header(**fields: Any) -> str:
    text = _compact(fields)
    return "<!--" + text.replace("<", r"\u003c").replace(">", r"\u003e") + "-->"


def message(
    snapshot: Snapshot, shown: Snapshot | None = None, receipts: Sequence[Receipt] = ()
) -> str:
    """Take a page from `shown` to `snapshot`, and answer its actions in the same message."""
    before = shown.regions if shown else {}
    changed = "".join(
        f'<div id="{name}" hx-swap-oob="region">{html}</div>'
        for name, html in snapshot.regions.items()
        if before.get(name) != html
    )
    answers = [{key: value for key, value in vars(one).items() if value} for one in receipts]
    return header(revision=snapshot.revision, facts=snapshot.facts, receipts=answers) + changed
