from django.db import DatabaseError
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.devices import device_of
from games.tables.live import pages


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", {"in_progress": pages.in_progress(device_of(request))})


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        MigrationRecorder.Migration.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", "text/plain", status=503)
    return HttpResponse("ok", "text/plain")
