from django.db import IntegrityError, connection, models, transaction
from django.urls import reverse
from django.utils import timezone

from games.tables import bell, codes


class TableManager(models.Manager["Table"]):
    def open(self, kind: str, device: str) -> "Table":
        while True:
            code, watch_code = codes.draw(), codes.draw(codes.WATCH_LENGTH)
            try:
                with transaction.atomic():
                    return self.create(
                        kind=kind, opened_by=device, code=code, watch_code=watch_code
                    )
            except IntegrityError:
                if not self.filter(models.Q(code=code) | models.Q(watch_code=watch_code)).exists():
                    raise

    def by_code(self, code: str) -> "Table | None":
        column = "watch_code" if len(code) == codes.WATCH_LENGTH else "code"
        return self.filter(**{column: code}).first()


class Table(models.Model):
    """Something that several phones look at together: a match or a score sheet."""

    kind = models.CharField(max_length=16)
    code = models.CharField(max_length=8, unique=True)
    watch_code = models.CharField(max_length=8, unique=True)
    opened_by = models.CharField(max_length=32, db_index=True)  # a device
    opened_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=0)

    objects = TableManager()

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.code])

    def get_watch_url(self) -> str:
        return reverse("tables:table", args=[self.watch_code])


def touch(table_id: int) -> None:
    """Say that a table changes in this transaction; its pages are told at the commit.

    Call it first: the update also locks the row, so writers to one table go one at a time.
    """
    with connection.cursor() as cursor:  # every move comes through here, and the ORM is slow
        cursor.execute(
            "UPDATE tables_table SET revision = revision + 1, changed_at = %s WHERE id = %s",
            [connection.ops.adapt_datetimefield_value(timezone.now()), table_id],
        )
    transaction.on_commit(lambda: bell.ring(table_id))


def revision_of(table_id: int) -> tuple[str, int]:
    """A table's code and its revision now."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT code, revision FROM tables_table WHERE id = %s", [table_id])
        row: tuple[str, int] | None = cursor.fetchone()
    if row is None:
        raise Table.DoesNotExist
    return row
