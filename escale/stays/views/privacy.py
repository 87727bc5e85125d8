from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from escale.backups import automatic
from escale.stays.access import stay_of


@require_safe
@never_cache
def privacy(request: HttpRequest) -> HttpResponse:
    context = {"stay": stay_of(request), "nights": automatic.NIGHTS_KEPT}
    return render(request, "stays/privacy.html", context)
