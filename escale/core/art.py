"""Our own drawings, each a symbol of an SVG sheet. They decorate: words say what they mean."""

from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString


@cache
def symbol(kind: str, sheet: str, name: str, tint: str = "") -> SafeString:
    style = format_html(' style="--gem:{}"', tint) if tint else ""
    markup = '<svg class="{}"{} aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, kind, style, static(sheet), name)


def icon(name: str, sheet: str = "icons.svg") -> SafeString:
    """A line icon in the colour of the text."""
    return symbol("icon", sheet, name)


def art(name: str, sheet: str = "art.svg", emoji: str = "", tint: str = "") -> SafeString:
    """A picture in its own colours. A host may prefer an emoji, or give a gem another tint."""
    if emoji:
        return format_html('<span class="art emoji" aria-hidden="true">{}</span>', emoji)
    return symbol("art tinted" if tint else "art", sheet, name, tint)
