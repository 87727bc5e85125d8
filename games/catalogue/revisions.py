"""A lock for writers, and a number that tells whether a plan made earlier is still current."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.catalogue.models import CatalogueRevision


def current() -> int:
    return CatalogueRevision.objects.values_list("number", flat=True).first() or 0


@contextmanager
def writing() -> Iterator[int]:
    """A transaction in which nobody else changes the games. Gives the revision that it found."""
    with transaction.atomic():
        revision, _created = CatalogueRevision.objects.select_for_update().get_or_create(pk=1)
        CatalogueRevision.objects.update(number=revision.number + 1)
        yield revision.number
