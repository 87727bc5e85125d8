"""Our own drawings, each a symbol of an SVG sheet. They decorate: words say what they mean."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@cache
def symbol(kind: str, sheet: str, name: str) -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>', kind, static(sheet), name
    )


@register.simple_tag
def icon(name: str, sheet: str = "icons.svg") -> SafeString:
    """A line icon in the colour of the text."""
    return symbol("icon", sheet, name)


@register.simple_tag
def art(name: str, sheet: str = "art.svg") -> SafeString:
    """A picture in its own colours: a gem, an object, the chest."""
    return symbol("art", sheet, name)
