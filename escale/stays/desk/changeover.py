"""Between two groups: the boxes to check, and the pieces to find."""

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from escale.core.desk import host_required
from escale.stays import usage
from escale.stays.desk.shelves import shelf_order
from escale.stays.models import MissingPiece
from games.catalogue import codes
from games.catalogue.models import Game
from games.tables.models import Stay


def _along_the_shelves(wanted: Q) -> list[Game]:
    games = Game.objects.filter(wanted).distinct().prefetch_related("missing_pieces")
    return sorted(games, key=lambda game: shelf_order(game.shelf))


@host_required
def checklist(request: HttpRequest, pk: int) -> HttpResponse:
    stay = get_object_or_404(Stay, pk=pk)
    if request.method == "POST":
        if (game := codes.game_of(request.POST.get("game", ""))) is None:
            raise Http404
        stay.uses.update_or_create(game=game, defaults={"is_checked": "checked" in request.POST})
        return redirect("stays_desk:changeover", pk)
    checked = set(stay.uses.filter(is_checked=True).values_list("game", flat=True))
    games = _along_the_shelves(
        Q(pk__in={*usage.boxes(stay), *checked}) | Q(missing_pieces__isnull=False)
    )
    context = {"stay": stay, "games": games, "checked": checked}
    return render(request, "stays/desk/changeover.html", context)


@host_required
def missing_pieces(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        settled = request.POST.get("settled", "")
        MissingPiece.objects.filter(pk=int(settled[:18]) if settled.isdecimal() else 0).delete()
        return redirect("stays_desk:missing_pieces")
    games = _along_the_shelves(Q(missing_pieces__isnull=False))
    return render(request, "stays/desk/missing_pieces.html", {"games": games})
