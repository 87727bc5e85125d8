"""The most played games, and those that nobody has played."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from escale.core.desk import host_required
from escale.stays import usage
from games.catalogue.models import Game

MOST_PLAYED = 20
PAGE_SIZE = 40


@require_safe
@host_required
def popularity(request: HttpRequest) -> HttpResponse:
    plays = usage.plays()
    top = plays.most_common(MOST_PLAYED)
    never = [pk for pk in Game.objects.values_list("pk", flat=True) if pk not in plays]
    page = Paginator(never, PAGE_SIZE).get_page(request.GET.get("page"))
    games = Game.objects.in_bulk([*dict(top), *page])
    context = {
        "most_played": [(games[pk], count) for pk, count in top],
        "never_played": [games[pk] for pk in page],
        "page": page,
    }
    return render(request, "stays/desk/popularity.html", context)
