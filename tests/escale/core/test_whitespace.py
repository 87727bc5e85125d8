import pytest
from django.utils.safestring import SafeString

from escale.core.whitespace import compact


@pytest.mark.parametrize(
    ("rendered", "sent"),
    [
        ("\n  \n", ""),
        ('<p\n  id="a"\n  \n  hidden\n>\n  Two\n  words\n</p>\n', '<p id="a" hidden>Two words</p>'),
        ("<p>\n  <b>Léa</b>\n  <i>wins</i>\n</p>", "<p><b>Léa</b> <i>wins</i></p>"),
        ("<p>One</p>\n<p>Two</p>", "<p>One</p><p>Two</p>"),
        ("<label>\n  <input>\n  min\n</label>", "<label><input> min</label>"),
    ],
)
def test_indentation_goes_and_what_was_apart_stays_apart(rendered, sent):
    assert compact(SafeString(rendered)) == sent


def test_spaces_within_a_line_and_french_spaces_are_kept():
    html = SafeString('<b title="a  b">\n  \xa0Bravo\u202f!\n</b>')
    assert compact(html) == '<b title="a  b">\xa0Bravo\u202f!</b>'
