"""The catalogue's part of the hosts' desk."""

from typing import Any

from django.http import HttpRequest

from escale.hosts import sections
from games.catalogue import reasons
from games.catalogue.models import Game, Rulebook


@sections.register("catalogue/desk/_section.html", order=20)
def section(request: HttpRequest) -> dict[str, Any]:
    needs_ocr = Rulebook.objects.filter(state=Rulebook.State.NEEDS_OCR).count()
    return {
        "games": Game.objects.count(),
        "lacking": Game.objects.filter(builtin="", rulebooks=None).count(),
        "to_review": Rulebook.objects.in_review().count()
        + Game.objects.exclude(guessed={}).count(),
        "waiting": Rulebook.objects.filter(state=Rulebook.State.WAITING).count(),
        "needs_ocr": needs_ocr,
        "ocr_advice": reasons.sentence("no_ocr"),
    }
