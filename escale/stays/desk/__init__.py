"""The stay at the hosts' desk."""

from typing import Any

from django.http import HttpRequest

from escale.core import desk
from escale.stays.models import MissingPiece
from games.tables.models import Stay


@desk.section("stays/desk/_section.html", order=10)
def section(request: HttpRequest) -> dict[str, Any]:
    return {
        "open": Stay.objects.filter(closed_at=None).first(),
        "last": Stay.objects.exclude(closed_at=None).first(),
        "missing": MissingPiece.objects.count(),
    }
