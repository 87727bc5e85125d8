"""The welcome card's link."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from escale.core import rates
from escale.stays import access
from games.tables import codes, limits
from games.tables.models import Stay


@require_GET
@never_cache
@transaction.atomic
def arrive(request: HttpRequest, code: str) -> HttpResponse:
    caller = rates.Caller.of(request)
    limits.WRONG_CODES.check(caller)
    # Locked, or a phone could come in while the stay lets its phones go.
    stay = Stay.objects.select_for_update().filter(code=codes.tidy(code), closed_at=None).first()
    if stay is None:
        limits.WRONG_CODES.spend(caller)
        error = _("No open stay has this code. Check it on the welcome card.")
        return render(request, "stays/outside.html", {"typed": code, "error": error}, status=404)
    welcome = reverse("stays:board") + "?bienvenue"
    first_page = welcome if stay.guests.exists() else reverse("stays:guests")
    return access.let_in(request, stay, redirect(first_page))
