"""Writers take turns, and one who planned outside a transaction learns whether it still holds."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.catalogue.models import Edition


def current() -> int:
    return Edition.objects.values_list("number", flat=True).first() or 0


@contextmanager
def writing() -> Iterator[int]:
    """A transaction in which nobody else changes the games. Gives the edition that it found."""
    with transaction.atomic():
        edition, _created = Edition.objects.select_for_update().get_or_create(pk=1)
        Edition.objects.update(number=edition.number + 1)
        yield edition.number
