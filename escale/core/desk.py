"""What an app needs to add to the hosts' desk: a guard for its views, and a front-page section.

Sections are found in each app's `desk` module:

@desk.section("stays/desk/_section.html", order=10)
def stay(request: HttpRequest) -> dict[str, Any]:
    return {"stay": current_stay()}
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.module_loading import autodiscover_modules
from django.views.decorators.cache import never_cache

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
Context = Callable[[HttpRequest], dict[str, Any]]

_sections: dict[tuple[int, str], Context] = {}


def host_required(view: View) -> View:
    """Send anyone but a host to the login page."""
    return never_cache(user_passes_test(lambda user: user.is_staff)(view))


def section(template: str, *, order: int) -> Callable[[Context], Context]:
    def add(context: Context) -> Context:
        _sections[order, template] = context
        return context

    return add


def render_sections(request: HttpRequest) -> list[str]:
    autodiscover_modules("desk")
    return [
        render_to_string(template, context(request), request)
        for (_order, template), context in sorted(_sections.items())
    ]
