"""A sheet as a live table."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _

from games.rules.coffre.components import DRAWER
from games.tables.models import Table
from games.tables.refusals import Refusal
from games.tables.rooms import Form, InProgress, Room, Visitor
from scoring import board, coffre, facts, habits, log, opening, shelf, undo
from scoring.models import Entry, Keeper, Kind, Sheet

LAYOUTS: dict[str, str] = {Kind.COFFRE: "tracker", Kind.COUNTERS: "counters"}


def is_display(visitor: Visitor) -> bool:
    return visitor.watching and "ecran" in visitor.query


class SheetRoom(Room):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._rendered: dict[tuple[str, bool, bool], dict[str, str]] = {}

    @cached_property
    def sheet(self) -> Sheet:
        sheets = Sheet.objects.select_related("table", "rematch__table").prefetch_related("players")
        if sheet := sheets.filter(pk=self.table.pk).first():
            return sheet
        raise Table.DoesNotExist

    @property
    def layout(self) -> str:
        """The name of the board's template and of its script."""
        return LAYOUTS.get(self.sheet.kind, "grid")

    @cached_property
    def recent(self) -> list[Entry]:
        return undo.recent(self.sheet)

    def page(self, request: HttpRequest, visitor: Visitor, live: dict[str, Any]) -> HttpResponse:
        sheet = self.sheet
        if not visitor.watching:
            Keeper.objects.get_or_create(sheet=sheet, device=visitor.device)
        context = {
            "sheet": sheet,
            "board": self.layout,
            "script": f"scoring/{'watch' if visitor.watching else self.layout}.js",
            "set_up": facts.set_up(sheet),
            "rules_url": shelf.rules_url(sheet),
            "watch_link": visitor.site + self.table.get_watch_url(),
            "edit_link": "" if visitor.watching else visitor.site + sheet.get_absolute_url(),
            "is_owner": self.table.opened_by == visitor.device,
            "things": coffre.things(sheet) if sheet.kind == Kind.COFFRE else [],
            "shakes": [(count, range(count)) for count in range(DRAWER + 1)],
            "known_names": [] if visitor.watching else habits.known_names(visitor.device),
            "tiles": sorted(sheet.components.get("letters", {}).items()),
        }
        page = "display" if is_display(visitor) else "sheet"
        return render(request, f"scoring/{page}.html", live | context)

    def regions(self, visitor: Visitor) -> dict[str, str]:
        """No region holds anything of one device, so alike visitors share one rendering."""
        alike = (translation.get_language(), visitor.watching, is_display(visitor))
        if alike not in self._rendered:
            templates = {"board": self.layout, "result": "result"}
            if is_display(visitor) and self.sheet.kind != Kind.COFFRE:
                templates["board"] = "scoreboard"
            if not visitor.watching:
                templates["seating"] = "seating"
                if self.sheet.kind == Kind.COFFRE:
                    templates["corrections"] = "corrections"
            context = board.context(self.sheet) | {"is_display": is_display(visitor)}
            self._rendered[alike] = {
                region: self.render(f"scoring/_{template}.html", visitor, context)
                for region, template in templates.items()
            }
        return self._rendered[alike]

    def facts(self, visitor: Visitor) -> dict[str, Any]:
        if visitor.watching:
            return facts.for_watcher(self.sheet, self.recent)
        return facts.for_keeper(self.sheet, self.recent, visitor.device)

    def act(self, visitor: Visitor, form: Form, lag: int) -> str | None:
        if form.get("do") != "rematch":
            log.record(self.table.pk, visitor.device, form)
            return None
        if not self.sheet.ended_at:
            raise Refusal(_("Finish this game before its rematch."), code="not_over")
        return opening.rematch(self.table.pk, visitor.device, visitor.caller).get_absolute_url()

    @classmethod
    def in_progress(cls, device: str) -> list[InProgress]:
        sheets = (
            Sheet.objects.filter(keepers__device=device, ended_at=None)
            .select_related("table")
            .prefetch_related("players")
            .order_by("-table__changed_at")
        )
        return [
            InProgress(
                sheet.title,
                ", ".join(sheet.names[player] for player in sheet.seated),
                sheet.get_absolute_url(),
                sheet.art,
                sheet.table.changed_at,
            )
            for sheet in sheets[:20]
        ]
