"""The sheets of an XLSX, XLS or ODS file, as rows of text."""

import datetime
from collections.abc import Iterator
from itertools import islice

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from games.catalogue import limits
from games.catalogue.reasons import Unreadable


def sheets(path: str) -> Iterator[tuple[str, list[list[str]]]]:
    """Each visible sheet's name with a batch of its rows, as often as it takes."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            book = CalamineWorkbook.from_filelike(file)
        for about in book.sheets_metadata:
            sheet = book.get_sheet_by_name(about.name)
            if about.visible != SheetVisibleEnum.Visible or sheet.end is None:
                continue
            if sheet.end[0] > limits.LIST_ROWS + 100 or sheet.end[1] >= limits.LIST_COLUMNS:
                raise Unreadable("list_rows")
            rows = iter(sheet.to_python(skip_empty_area=False))
            while batch := [list(map(_text, row)) for row in islice(rows, 1000)]:
                yield about.name, batch
    except PasswordError as error:
        raise Unreadable("locked") from error
    except CalamineError as error:
        raise Unreadable("list_rows" if "limit" in str(error) else "broken") from error


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.timedelta):
        minutes = round(cell.total_seconds() / 60)
        return f"{minutes // 60}:{minutes % 60:02}"
    return str(cell)
