"""Players' names, as typed on a phone."""

import unicodedata

from django.utils.translation import gettext as _

from escale.core.refusals import Refusal

MAX_LENGTH = 40
DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def clean_name(typed: str) -> str:
    """A name on one line. Anything printable is welcome, emoji and markup included."""
    letters = (
        " " if unicodedata.category(letter) in {"Cc", "Cs"} else letter
        for letter in typed
        if letter not in DIRECTION_CONTROLS
    )
    name = unicodedata.normalize("NFC", " ".join("".join(letters).split()))
    if not name:
        raise Refusal(_("Type a name."), code="no_name", status=400)
    if len(name) > MAX_LENGTH:
        message = _("A name has at most %(limit)d characters.") % {"limit": MAX_LENGTH}
        raise Refusal(message, code="long_name", status=400)
    return name
