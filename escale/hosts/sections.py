"""The desk's front page. An app adds to it from its `desk` module, which is found by itself:

@sections.register("stays/_desk.html", order=10)
def stay(request: HttpRequest) -> dict[str, Any]:
    return {"stay": current_stay()}
"""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.module_loading import autodiscover_modules

Context = Callable[[HttpRequest], dict[str, Any]]

_sections: dict[tuple[int, str], Context] = {}


def register(template: str, *, order: int) -> Callable[[Context], Context]:
    def add(context: Context) -> Context:
        _sections[order, template] = context
        return context

    return add


def render_all(request: HttpRequest) -> list[str]:
    autodiscover_modules("desk")
    return [
        render_to_string(template, context(request), request)
        for (_order, template), context in sorted(_sections.items())
    ]
