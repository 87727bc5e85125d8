"""A table over plain HTTP: its page, and everything that the socket does, for when it fails."""

import time

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.tables import actions, codes, doors, presence, rooms, scenes
from games.tables.models import Table
from games.tables.refusals import Refusal
from games.tables.scenes import Scene


def attended(table: Table, visitor: rooms.Visitor) -> rooms.Room:
    presence.mark(table.pk, [visitor.device])
    rooms.enter(table).attend()
    table.refresh_from_db()
    return rooms.enter(table)


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if not typed:
        return render(request, "tables/join.html")
    if len(codes.tidy(typed)) == codes.STAY_LENGTH:
        return redirect("stays:arrive", codes.tidy(typed))
    try:
        _table, visitor = doors.admit(request, typed)
    except Refusal as refusal:
        context = {"typed": typed, "error": refusal.message}
        return render(request, "tables/join.html", context, status=refusal.status)
    return redirect("tables:table", visitor.code)


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    table, visitor = doors.admit(request, code)
    if code != visitor.code:
        return redirect("tables:table", visitor.code)
    room = attended(table, visitor)
    return room.page(request, visitor, {"visitor": visitor, "scene": Scene.of(room, visitor)})


@require_safe
@never_cache
def scene(request: HttpRequest, code: str) -> HttpResponse:
    table, visitor = doors.admit(request, code)
    room = attended(table, visitor)
    if request.headers.get("Shown-Revision") == str(table.revision):
        return HttpResponse(status=204)
    return HttpResponse(scenes.message(Scene.of(room, visitor)))


@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    table, visitor = doors.admit(request, code)
    form = actions.read_form(request.POST.dict())
    while (receipt := actions.perform(table, visitor, form)).held:
        time.sleep((receipt.wait or 1) / 1000)
    if not request.htmx:  # type: ignore[attr-defined]
        if receipt.message:
            messages.error(request, receipt.message)
        return redirect(receipt.go) if receipt.go else redirect("tables:table", visitor.code)
    table.refresh_from_db()
    return HttpResponse(scenes.message(Scene.of(rooms.enter(table), visitor), receipts=[receipt]))
