"""Lets an app add to a lower app's page, which then needs to know nothing of it.

The page marks a place with `{% include_registered "game-buttons" %}`. From its `ready()`, the
higher app registers a template, which is rendered there with the page's context.
"""

from collections import defaultdict

from django import template
from django.utils.safestring import SafeString

register = template.Library()

_templates: defaultdict[str, set[tuple[int, str]]] = defaultdict(set)


def add(place: str, template_name: str, *, order: int = 0) -> None:
    _templates[place].add((order, template_name))


@register.simple_tag(takes_context=True)
def include_registered(context: template.Context, place: str) -> SafeString:
    assert context.template
    load = context.template.engine.get_template
    return SafeString("".join(load(name).render(context) for _, name in sorted(_templates[place])))
