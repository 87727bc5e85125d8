"""What a sheet's scripts are told, so that they can go on by themselves while offline."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games.rules.coffre import components as box
from games.rules.diamino import score
from games.rules.protocol import Json
from scoring import coffre, grid, journal, reasons, sums, undo
from scoring.models import Entry, Kind, Sheet

OFFLINE_STEPS = 20  # how far undo reaches into saved entries until the next snapshot

Describe = Callable[[Entry], str]


def set_up(sheet: Sheet) -> Json:
    """What never changes, sent once with the page."""
    found: Json = {
        "kind": sheet.kind,
        "title": sheet.title,
        "winning": sheet.winning,
        "target": None if sheet.target is None else sums.plain(sheet.target),
        "rows": grid.capacity(sheet),
        "lines": {do: _(line) for do, line in journal.LINES.items()},
        "reasons": {code: _(text) for code, text in (reasons.OF_SUMS | reasons.OF_TRACKER).items()},
    }
    if sheet.kind == Kind.DIAMINO:
        found |= {"factors": grid.DIAMINO_FACTORS, "cardsARound": score.CARDS_A_ROUND}
    if sheet.kind == Kind.COFFRE:
        found["box"] = {
            "objects": {thing.key: thing.name for thing in coffre.things(sheet)},
            "diamonds": box.DIAMONDS,
            "drawer": box.DRAWER,
            "price": box.PRICE,
            "purchases": box.PURCHASES_A_TURN,
        }
    return found


def for_watcher(sheet: Sheet, recent: list[Entry], describe: Describe) -> Json:
    follow = {"rematch": sheet.rematch.table.get_watch_url()} if sheet.rematch else {}
    return {"news": describe(recent[-1]), **follow}


def for_keeper(sheet: Sheet, recent: list[Entry], describe: Describe, device: str) -> Json:
    def steps(entries: list[Entry]) -> list[Json]:
        return [
            {"request": entry.request, "label": describe(entry), "changes": entry.changes}
            for entry in entries[-OFFLINE_STEPS:]
        ]

    stacks = undo.stacks(sheet, recent, device)
    mine = [entry for entry in recent if entry.device == device and not entry.refused]
    return {
        "values": sheet.values,
        "names": sheet.names,
        "saved": [entry.request for entry in mine[-OFFLINE_STEPS:]],
        "undo": steps(stacks.undo),
        "redo": steps(stacks.redo),
        "overwritten": [
            {"number": entry.number, "label": describe(entry), "mine": _putting_back(entry)}
            for entry in recent
            if entry.overwrote == device
        ],
        "news": describe(recent[-1]) if recent[-1].device != device else "",
    }


def _putting_back(entry: Entry) -> Json:
    [(before, _after)] = entry.changes.values()
    return {"do": "write", **entry.details, "text": before}
