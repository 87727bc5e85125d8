"""A game's code: the house's own, or one made from a site's number or from the title."""

import re
import unicodedata
from collections.abc import Callable
from itertools import count

from games.catalogue import limits, words
from games.catalogue.models import Game
from games.rules.registry import GAMES

HOUSE = "house"
MADE_UP = "jeu"
FAMILY = re.compile(rf"(bgg|myludo|id|{MADE_UP})-")


def clean(typed: str) -> str:
    """A code as it can stand in an address."""
    plain = unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w]+", "-", plain).strip("-")[: limits.CODE_LENGTH]


def family(code: str) -> str:
    """Who gave this code. Two codes of one giver are two games."""
    if found := FAMILY.match(code):
        return found[1]
    return MADE_UP if code in GAMES else HOUSE


def from_title(title: str) -> str:
    return f"{MADE_UP}-{clean(words.sort_title(title))[:40].strip('-') or 'x'}"


def free(wanted: str, is_taken: Callable[[str], bool] | None = None) -> str:
    is_taken = is_taken or (lambda code: game_of(code) is not None)
    choices = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(code for code in choices if not is_taken(code))


def game_of(code: str) -> Game | None:
    """The game that has this code, or had it before a merge or an import gave it another."""
    if not re.fullmatch(r"[\w-]{1,80}", code, re.ASCII):
        return None
    return (
        Game.objects.filter(code=code).first()
        or Game.objects.filter(sightings__key=code.lower()).first()
    )
