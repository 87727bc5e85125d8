"""Takes a template's indentation out of HTML that is sent or parsed again and again."""

import re

from django.utils.safestring import SafeString

# A space after one of these separates nothing: an opening tag, a hidden field, the end of a block.
NEEDS_NO_SPACE = re.compile(
    r'<(?!/|input)|<input type="hidden"|</(div|fieldset|legend|li|p|t[dhr]|ul)>'
)


def compact(html: SafeString) -> SafeString:
    """Put rendered HTML on one line. Words and inline elements that were apart keep one space."""
    text = ""
    for indented in html.split("\n"):
        if line := indented.strip(" "):
            is_joined = (
                not text
                or line.startswith((">", "</"))
                or (text[-1] == ">" and NEEDS_NO_SPACE.match(text, text.rfind("<")))
            )
            text += line if is_joined else " " + line
    return SafeString(text)
