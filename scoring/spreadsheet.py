"""CSV as French Excel opens it with a double click."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal

from scoring import sums

Cell = str | Decimal | int | None

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠", "\t", "\r")


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
    return "" if cell is None else sums.plain(cell).replace(".", ",")


def write(rows: Iterable[Iterable[Cell]]) -> bytes:
    """UTF-8 with its mark, semicolons and decimal commas. No text can run as a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
