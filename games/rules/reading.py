"""Reading data that anyone may have written: a form, a log, components edited by a host.

Each reader returns a value of the right type or raises `Malformed`, naming the field.
"""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum, auto
from typing import Any

from games.rules.protocol import Malformed

LARGEST_NUMBER = 999_999
LONGEST_TEXT = 200
LONGEST_LIST = 500
LANGUAGES = ("fr", "en")


class Problem(StrEnum):
    """The `Malformed` codes that all games share. Each has the detail `field`."""

    NOT_A_NUMBER = auto()  # low, high
    NOT_A_TEXT = auto()  # longest
    NOT_A_CHOICE = auto()  # choices
    NOT_A_FLAG = auto()
    NOT_A_LIST = auto()  # low, high
    NOT_A_TABLE = auto()
    REPEATED = auto()  # key


def number(value: object, field: str, low: int = 0, high: int = LARGEST_NUMBER) -> int:
    if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 10:
        value = int(value)
    if isinstance(value, int) and not isinstance(value, bool) and low <= value <= high:
        return value
    sentence = "{field} must be a whole number from {low} to {high}."
    raise Malformed(Problem.NOT_A_NUMBER, sentence, field=field, low=low, high=high)


def text(value: object, field: str, longest: int = LONGEST_TEXT) -> str:
    if isinstance(value, str) and len(value) <= longest and value.strip() and _storable(value):
        return value
    sentence = "{field} must be a text of 1 to {longest} characters."
    raise Malformed(Problem.NOT_A_TEXT, sentence, field=field, longest=longest)


def choice(value: object, field: str, choices: Collection[str]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    sentence = "{field} must be one of: {choices}."
    raise Malformed(Problem.NOT_A_CHOICE, sentence, field=field, choices=", ".join(choices))


def flag(value: object, field: str) -> bool:
    if value in (True, "1", "true", "on"):
        return True
    if value in (False, "0", "false", "off", ""):
        return False
    raise Malformed(Problem.NOT_A_FLAG, "{field} must be true or false.", field=field)


def items(value: object, field: str, low: int = 0, high: int = LONGEST_LIST) -> Sequence[Any]:
    if isinstance(value, list | tuple) and low <= len(value) <= high:
        return value
    sentence = "{field} must be a list of " + ("{low}." if low == high else "{low} to {high}.")
    raise Malformed(Problem.NOT_A_LIST, sentence, field=field, low=low, high=high)


def table(value: object, field: str) -> Mapping[str, Any]:
    if isinstance(value, Mapping):
        return value
    raise Malformed(Problem.NOT_A_TABLE, "{field} must be a table of named values.", field=field)


def names(value: object, field: str) -> dict[str, str]:
    """What a thing is called, in each language of the site."""
    named = table(value, field)
    return {lang: text(named.get(lang), f"{field}.{lang}", 40) for lang in LANGUAGES}


def distinct(keys: Sequence[str], field: str) -> tuple[str, ...]:
    for key in keys:
        if keys.count(key) > 1:
            raise Malformed(Problem.REPEATED, "{field} has {key} twice.", field=field, key=key)
    return tuple(keys)


def _storable(value: str) -> bool:
    """Databases refuse NUL and lone surrogates, and no name needs a control character."""
    return not any(char < " " or "\ud800" <= char <= "\udfff" for char in value)
