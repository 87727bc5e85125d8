"""A game's facts in words. Each filter gives nothing when the fact is unknown."""

import zlib

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.catalogue.models import Game

register = template.Library()


@register.filter
def players(game: Game) -> str:
    least, most = game.min_players, game.max_players
    if least is None:
        return "" if most is None else f"≤ {most}"
    if most is None:
        return f"{least}+" if game.open_ended else f"{least}–?"
    return str(least) if least == most else f"{least}–{most}"


@register.filter
def age(game: Game) -> str:
    if game.min_age is None:
        return ""
    if game.min_age % 1:
        return _("%(months)d months") % {"months": round(game.min_age * 12)}
    years = int(game.min_age)
    return ngettext("age %(years)d+", "ages %(years)d+", years) % {"years": years}


@register.filter
def duration(game: Game) -> str:
    least, most = game.min_minutes, game.max_minutes
    known = [minutes for minutes in dict.fromkeys((least, most)) if minutes is not None]
    if not known:
        return ""
    in_hours = known[-1] >= 120 and not any(minutes % 60 for minutes in known)
    numbers = "–".join(str(minutes // 60 if in_hours else minutes) for minutes in known)
    bounded = f"≤ {numbers}" if least is None else f"{numbers}+" if most is None else numbers
    return f"{bounded}\u00a0{'h' if in_hours else 'min'}"


@register.filter
def box_colour(game: Game) -> int:
    """One of six, always the same for a title."""
    return zlib.crc32(game.title_key.encode()) % 6


@register.filter
def initial(game: Game) -> str:
    return game.sort_title[:1].upper()


@register.filter
def items(text: str) -> list[str]:
    return text.split(", ") if text else []
