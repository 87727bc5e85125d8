"""What only a host can settle: a rulebook's game, and the facts that were read from it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from escale.core.desk import host_required
from games.catalogue import codes, facts, limits, revisions, storage, words
from games.catalogue.models import Game, Rulebook
from games.catalogue.rulebooks import linking
from games.catalogue.search.results import suggest_titles
from games.catalogue.views.forms import typed_query


@require_safe
@host_required
def queue(request: HttpRequest) -> HttpResponse:
    rulebooks = Rulebook.objects.in_review()
    page = Paginator(Game.objects.exclude(guessed={}), 20).get_page(request.GET.get("page"))
    context = {"rulebooks": rulebooks[:20], "rulebook_count": rulebooks.count(), "page": page}
    return render(request, "catalogue/desk/review.html", context)


@require_POST
@host_required
def settle(request: HttpRequest, pk: int) -> HttpResponse:
    with revisions.writing():
        game = get_object_or_404(Game, pk=pk)
        groups = list(game.guessed)
        if "wrong" in request.POST:
            for group in groups:
                facts.clear(game, group)
        facts.correct(game, groups)
        game.save()
    return redirect("catalogue_desk:review")


@host_required
def rulebook(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Rulebook.objects.readable(), pk=pk)
    if "remove" in request.POST:
        with revisions.writing():
            linking.link(found, None)
            found.delete()
        storage.forget_rulebook(found.checksum)
        messages.success(request, _("The rulebook is removed."))
        return redirect("catalogue_desk:review")
    if request.method == "POST":
        title = words.one_line(request.POST.get("title", ""))[: limits.TITLE_LENGTH]
        game = codes.game_of(request.POST.get("game", "")) or (
            linking.new_game(title) if title else None
        )
        if game:
            linking.link(found, game)
            messages.success(
                request, _("The rulebook now belongs to “%(title)s”.") % {"title": game.title}
            )
            return redirect("catalogue_desk:review")
        messages.error(request, _("Choose a game, or type a title."))
    query = typed_query(request)
    context = {
        "rulebook": found,
        "opening": found.pages.filter(is_advert=False).first(),
        "query": query,
        "choices": suggest_titles(query, 20) if query else linking.candidates(found),
    }
    return render(request, "catalogue/desk/rulebook.html", context)
