"""A database's rows as text: for each table, a line of column names, then a line of JSON a row."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import chain, islice
from typing import Any
from uuid import UUID
from zipfile import ZipFile

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Field, Model

from escale.core import versions

BATCH = 500


def member(model: type[Model]) -> str:
    return f"rows/{model._meta.label_lower}.jsonl"


def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    stored = model._meta.local_concrete_fields
    return {field.attname: field for field in stored if not field.generated}


@contextmanager
def snapshot() -> Iterator[None]:
    """Read every table as it was at one moment, and hold no writer up."""
    # Not `atomic`, which on SQLite takes the write lock.
    begin = "BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(begin)
    try:
        yield
    finally:
        connection.rollback()


def _as_text(value: object) -> str:
    """Django's own encoder would cut times to the millisecond."""
    if isinstance(value, date | time | timedelta | Decimal | UUID):
        return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def dump(model: type[Model]) -> Iterator[bytes]:
    columns = list(_fields(model))
    stored = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
    for row in chain([columns], stored):
        yield json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n"


@transaction.atomic
def replace(archive: ZipFile) -> None:
    """Put the archive's rows in the place of the database's, which has the same version."""
    models = versions.models()
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    for model in models:
        with archive.open(member(model)) as lines:
            _insert(model, map(json.loads, lines))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _insert(model: type[Model], rows: Iterator[list[Any]]) -> None:
    """In SQL, because `bulk_create` would stamp `auto_now` fields with today's date."""
    fields, quote = [_fields(model)[name] for name in next(rows)], connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    prepared = (
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    with connection.cursor() as cursor:
        while batch := list(islice(prepared, BATCH)):
            cursor.executemany(statement, batch)
