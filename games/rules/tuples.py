"""Changed copies of tuples, which is how an immutable state holds its rows."""

from typing import TypeVar

T = TypeVar("T")


def put(row: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*row[:index], item, *row[index + 1 :])


def without(row: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The row less the first `item`, which it must hold."""
    index = row.index(item)
    return row[:index] + row[index + 1 :]
