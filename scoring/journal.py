"""Entries as short lines that people can read. Pages get the same wording for waiting entries."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.rules.protocol import Json
from scoring import coffre, grid, reasons, sums
from scoring.models import Entry, Sheet

LINES = {
    "open": gettext_noop("The sheet is opened"),
    "write": gettext_noop("{player}, {row}: {text}"),
    "count": gettext_noop("{player}: {text}"),
    "first": gettext_noop("{player} goes first"),
    "finish": gettext_noop("The game is finished"),
    "reopen": gettext_noop("The game goes on"),
    "join": gettext_noop("{player} joins the game"),
    "come_back": gettext_noop("{player} comes back"),
    "leave": gettext_noop("{player} leaves the game"),
    "move_up": gettext_noop("{player} changes place"),
    "rename": gettext_noop("New name: {player}"),
    "shake": gettext_noop("{player} shakes the chest: +{diamonds}"),
    "buy": gettext_noop("{player} wins an object: {object}"),
    "swap": gettext_noop("{player} swaps a card"),
    "end_turn": gettext_noop("{player} passes the chest on"),
    "set_diamonds": gettext_noop("{player}, diamonds corrected: {diamonds}"),
    "give_object": gettext_noop("{player}, object added: {object}"),
    "take_object": gettext_noop("{player}, object taken back: {object}"),
    "set_turn": gettext_noop("The turn goes to {player}"),
    "set_mode": gettext_noop("The mode is changed"),
    "undo": gettext_noop("Undone: {text}"),
    "redo": gettext_noop("Redone: {text}"),
}
BLANK = "—"


def line(do: str, /, **words: object) -> str:
    return _(LINES[do]).format(**words)


def row_name(row: grid.Row) -> str:
    """A row's name out of its place, and as what is typed in it."""
    if not row.round:
        return row.label
    names = {
        "letters": _("round %(number)s, letter points"),
        "cards": _("round %(number)s, number of finished cards"),
        "jokers": _("round %(number)s, number of jokers"),
    }
    return names[row.line] % {"number": row.round}


def describe(sheet: Sheet, entry: Entry) -> str:
    if entry.refused:
        reason = reasons.explain(sheet, entry.refused, entry.details)
        return _("Refused: %(reason)s") % {"reason": reason}
    words: Json = entry.details | {"player": sheet.names.get(entry.details.get("player"))}
    if "object" in words:
        words["object"] = next(t.name for t in coffre.things(sheet) if t.key == words["object"])
    if entry.do == "write":
        words["row"] = row_name(grid.row(sheet, words["row"]))
        change = next(iter(entry.changes.values()), None)
        words["text"] = _correction(*change) if change else _("no change")
    elif entry.do == "count":
        amount = Decimal(words["amount"])
        words["text"] = ("+" if amount > 0 else "") + sums.show(amount)
    elif entry.do in ("undo", "redo"):
        words["text"] = _("line %(number)s") % words
    return line(entry.do, **words)


def _correction(before: str | None, after: str | None) -> str:
    return f"{before} → {after or BLANK}" if before else after or BLANK
