"""The catalogue's part of the hosts' desk."""

from typing import Any

from django.http import HttpRequest

from escale.core import desk
from games.catalogue import reasons
from games.catalogue.models import Game, Rulebook


@desk.section("catalogue/desk/_section.html", order=20)
def section(request: HttpRequest) -> dict[str, Any]:
    return {
        "games": Game.objects.count(),
        "lacking": Game.objects.filter(builtin="", rulebooks=None).count(),
        "unsure": Rulebook.objects.in_review().count(),
        "guessed": Game.objects.exclude(guessed={}).count(),
        "waiting": Rulebook.objects.waiting().count(),
        "needs_ocr": Rulebook.objects.lacking_ocr().count(),
        "ocr_advice": reasons.sentence("no_ocr"),
    }
