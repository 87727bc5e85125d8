"""What a kind of table provides to get a live page at `/t/CODE`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from escale.core.rates import UNKNOWN, Caller
from games.tables.models import Table

Form = Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Visitor:
    """One open page."""

    device: str
    code: str  # the code that it came by
    watching: bool  # that code only lets it watch
    language: str
    csrf_token: str
    site: str  # scheme and host, for links that leave this browser
    query: Form = field(default_factory=dict)
    caller: Caller = UNKNOWN  # for rates: without a cookie, `device` is new at every request

    @property
    def act_url(self) -> str:
        return reverse("tables:act", args=[self.code])


@dataclass(frozen=True)
class InProgress:
    """A line of the home page that leads back to a table."""

    title: str
    detail: str
    url: str
    art: str
    changed_at: datetime


class LivePage(ABC):
    """A table as it is at one moment. One instance serves all its visitors, so it may cache."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @abstractmethod
    def page(self, request: HttpRequest, visitor: Visitor, live: dict[str, Any]) -> HttpResponse:
        """The whole page: a template that extends `tables/live.html`, with `live` as context."""

    @abstractmethod
    def regions(self, visitor: Visitor) -> dict[str, str]:
        """The content of every live part of the page, by element id. Only changes are sent."""

    @abstractmethod
    def act(self, visitor: Visitor, form: Form, lag: int) -> str | None:
        """Commit an action, once for `form["request"]`, or raise `Refusal`.

        `lag` is the connection's round trip in ms. Return an address to send the visitor there.
        """

    def facts(self, visitor: Visitor) -> dict[str, Any]:
        """A little JSON for the page's scripts, sent with every change."""
        return {}

    def attend(self) -> None:  # noqa: B027
        """Called every few seconds while a page is open: the time to look at who is there."""

    @classmethod
    @abstractmethod
    def in_progress(cls, device: str) -> list[InProgress]: ...

    @staticmethod
    def render(template: str, visitor: Visitor, context: Mapping[str, Any]) -> str:
        """Render a region. There is no request here, but `{% csrf_token %}` works."""
        return render_to_string(
            template, {**context, "visitor": visitor, "csrf_token": visitor.csrf_token}
        )


_page_classes: dict[str, type[LivePage]] = {}


def register(kind: str, page_class: type[LivePage]) -> None:
    _page_classes[kind] = page_class


def for_table(table: Table) -> LivePage:
    return _page_classes[table.kind](table)


def in_progress(device: str) -> list[InProgress]:
    lines = [line for kind in _page_classes.values() for line in kind.in_progress(device)]
    return sorted(lines, key=lambda line: line.changed_at, reverse=True)
