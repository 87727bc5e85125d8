"""What a sheet's scripts are told, so that they can go on by themselves while offline."""

from django.utils.translation import gettext as _

from games.rules.coffre import components as box
from games.rules.diamino import score
from games.rules.protocol import Json
from scoring import coffre, grid, journal, reasons, sums, undo
from scoring.models import Entry, Kind, Sheet

OFFLINE_STEPS = 20  # how far undo reaches into saved entries until the next scene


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


def for_watcher(sheet: Sheet, recent: list[Entry]) -> Json:
    follow = {"rematch": sheet.rematch.table.get_watch_url()} if sheet.rematch else {}
    return {"news": journal.describe(sheet, recent[-1]), **follow}


def for_keeper(sheet: Sheet, recent: list[Entry], device: str) -> Json:
    stacks = undo.stacks(sheet, recent, device)
    mine = [entry for entry in recent if entry.device == device and not entry.refused]
    latest = recent[-1]
    return {
        "values": sheet.values,
        "names": sheet.names,
        "saved": [entry.request for entry in mine[-OFFLINE_STEPS:]],
        "undo": [_step(sheet, entry) for entry in stacks.undo[-OFFLINE_STEPS:]],
        "redo": [_step(sheet, entry) for entry in stacks.redo[-OFFLINE_STEPS:]],
        "overwritten": [
            _overwriting(sheet, entry) for entry in recent if entry.overwrote == device
        ],
        "news": journal.describe(sheet, latest) if latest.device != device else "",
    }


def _step(sheet: Sheet, entry: Entry) -> Json:
    label = journal.describe(sheet, entry)
    return {"request": entry.request, "label": label, "changes": entry.changes}


def _overwriting(sheet: Sheet, entry: Entry) -> Json:
    [(before, _after)] = entry.changes.values()
    return {
        "number": entry.number,
        "label": journal.describe(sheet, entry),
        "mine": {"do": "write", **entry.details, "text": before},
    }
