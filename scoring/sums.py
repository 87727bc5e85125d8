"""Numbers as people type them: `12`, `-4`, `2,5`, `3+6+2`. sums.js reads them the same way."""

import re
from decimal import Decimal

from django.utils import formats

from games.rules.protocol import Malformed

LARGEST = 1_000_000_000
LONGEST = 200
DECIMALS = 2

SPACES = re.compile("[ \t\u00a0\u202f]+")
NUMBER = re.compile(r"(?:[0-9]{1,3}(?: [0-9]{3})+|[0-9]*)(?:\.([0-9]+))?")


def read(typed: str, *, whole: bool = False) -> Decimal | None:
    """The value, `None` for an empty cell, or `Malformed`."""
    if len(typed) > LONGEST:
        raise Malformed("too_long")
    text = SPACES.sub(" ", typed).replace("−", "-").replace(",", ".").strip(" ")
    if not text:
        return None
    if re.search(r"[^0-9+\-. ]", text):
        raise Malformed("not_a_sum")
    terms = re.findall(r"([+-])([^+-]*)", text if text[0] in "+-" else f"+{text}")
    total = Decimal(0)
    for sign, digits in terms:
        total += _number(digits.strip(" ")) * (-1 if sign == "-" else 1)
    if abs(total) > LARGEST:
        raise Malformed("too_large")
    if whole and (total < 0 or total % 1):
        raise Malformed("not_whole")
    return total


def _number(digits: str) -> Decimal:
    if not digits:
        raise Malformed("missing_number")
    if not (match := NUMBER.fullmatch(digits)):
        raise Malformed("not_a_sum")
    if len(match[1] or "") > DECIMALS:
        raise Malformed("too_precise")
    if (number := Decimal(digits.replace(" ", ""))) > LARGEST:
        raise Malformed("too_large")
    return number


def plain(number: Decimal | int) -> str:
    """As stored and exported: `-2.5`, `100`."""
    return f"{Decimal(number).normalize() + 0:f}"


def show(number: Decimal | int | None) -> str:
    """As read on a page: `−2,5`, and nothing for an empty cell."""
    if number is None:
        return ""
    return plain(number).replace("-", "−").replace(".", formats.get_format("DECIMAL_SEPARATOR"))
