"""The games that can be played online have their place in the catalogue from the first day."""

from games.catalogue import codes, words
from games.catalogue.models import Game
from games.rules.registry import GAMES


def install() -> None:
    present = set(Game.objects.exclude(builtin="").values_list("builtin", flat=True))
    for key in sorted(GAMES.keys() - present):
        rules = GAMES[key]
        game = Game.objects.filter(title_key=words.title_key(rules.title)).first() or Game(
            code=codes.free(key),
            title=rules.title,
            min_players=rules.seats[0],
            max_players=rules.seats[-1],
            min_age=rules.min_age,
            min_minutes=rules.minutes,
            max_minutes=rules.minutes,
        )
        game.builtin = key
        game.save()
