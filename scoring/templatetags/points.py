from django import template

from scoring import sums

register = template.Library()
register.filter("points", sums.show)
