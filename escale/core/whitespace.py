"""Takes a template's indentation out of HTML that is sent or parsed again and again."""

import re

from django.utils.safestring import SafeString

# A line break just inside an element: after its opening tag, or before its closing one.
INNER_EDGE = re.compile(r"(<(?!/|input)[^>]*>)\n|\n(?=</)")


def compact(html: SafeString) -> SafeString:
    """Put rendered HTML on one line. Elements and words that were apart keep one space."""
    lines = filter(None, (line.strip(" ") for line in html.split("\n")))
    text = "\n".join(lines).replace("\n>", ">")
    return SafeString(INNER_EDGE.sub(r"\1", text).replace("\n", " "))
