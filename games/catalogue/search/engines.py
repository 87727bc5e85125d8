"""One interface to both databases' full-text indexes, which follow the tables by themselves."""

from collections.abc import Sequence
from typing import Protocol

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from games.catalogue.models import Rulebook
from games.catalogue.search import postgresql, sqlite
from games.catalogue.search.terms import Term


class Engine(Protocol):
    def install(self) -> None:
        """Make the indexes if they are missing."""

    def games(self, terms: Sequence[Term], *, titles_only: bool = False) -> RawSQL:
        """A subquery for the ids of the games that match every term."""

    def pages(
        self, terms: Sequence[Term], within: QuerySet[Rulebook] | None, limit: int
    ) -> list[tuple[int, float]]:
        """The id and score of pages that match every term. Past `limit`, any of them."""


def current() -> Engine:
    return postgresql if connection.vendor == "postgresql" else sqlite
