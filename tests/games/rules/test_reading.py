import pytest

from games.rules import reading
from tests.games.rules.refusals import malformed


@pytest.mark.parametrize(
    "value",
    ["-1", "1.0", "²", "٣", " 1", "9" * 5000, True, 1.0, None, [1]],
    ids=lambda v: ascii(v)[:12],
)
def test_only_plain_digits_make_a_number(value):
    with malformed("not_a_number", field="slot"):
        reading.number(value, "slot")


@pytest.mark.parametrize(
    "value", ["", "  ", "a\0", "\ud800", "a" * 201, 3], ids=lambda v: ascii(v)[:12]
)
def test_a_text_must_be_fit_to_store(value):
    with malformed("not_a_text"):
        reading.text(value, "name")
