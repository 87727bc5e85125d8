from django import template

from escale.core.art import art, icon

register = template.Library()
register.simple_tag(art)
register.simple_tag(icon)
