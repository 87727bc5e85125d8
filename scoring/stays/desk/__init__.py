"""The stay at the hosts' desk."""

from typing import Any

from django.http import HttpRequest

from escale.hosts import sections
from games.tables.models import Stay
from scoring.stays.models import MissingPiece


@sections.register("stays/desk/_section.html", order=10)
def section(request: HttpRequest) -> dict[str, Any]:
    return {
        "open": Stay.objects.filter(closed_at=None).first(),
        "last": Stay.objects.exclude(closed_at=None).first(),
        "missing": MissingPiece.objects.count(),
    }
