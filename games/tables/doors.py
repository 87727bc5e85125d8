"""The one way from a code to its table, for pages and sockets alike."""

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import translation
from django.utils.translation import gettext as _

from games.tables import codes, limits
from games.tables.devices import device_of
from games.tables.models import Table
from games.tables.refusals import Refusal
from games.tables.rooms import Visitor


def admit(request: HttpRequest, typed: str) -> tuple[Table, Visitor]:
    caller = limits.Caller.of(request)
    limits.WRONG_CODES.check(caller)
    code = codes.tidy(typed)
    table = Table.objects.by_code(code)
    if table is None:
        limits.WRONG_CODES.spend(caller)
        message = _("No table has this code. Check it with whoever opened the table.")
        raise Refusal(message, code="no_table", status=404)
    return table, Visitor(
        device=device_of(request),
        caller=caller,
        code=code,
        watching=code == table.watch_code,
        language=translation.get_language_from_request(request),
        csrf_token=get_token(request),
        site=settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}",
        query=request.GET.dict(),
    )
