"""The games that this device has finished."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.devices import device_of
from scoring import exports, history
from scoring.downloads import csv_file, json_file


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    played = history.plays(device_of(request))
    games = history.titles(played)
    chosen = next(iter(games)) if len(games) == 1 else request.GET.get("jeu", "").casefold()
    if chosen in games:
        played = [play for play in played if play.title.casefold() == chosen]
    records = history.records(played)
    context = {
        "games": list(games.values()),
        "chosen": games.get(chosen),
        "records": records,
        "has_bests": chosen in games and any(record.best is not None for record in records),
        "page": Paginator(played, 30).get_page(request.GET.get("page")),
    }
    return render(request, "scoring/history.html", context)


@require_safe
@never_cache
def export(request: HttpRequest, format: str) -> HttpResponse:
    played, name = history.plays(device_of(request)), f"{timezone.localdate()} Escale à jeux"
    if format == "csv":
        return csv_file(name, exports.history_rows(played))
    return json_file(name, exports.history_data(played))
