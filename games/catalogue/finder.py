"""Which games suit these people for this long. An unknown fact is never taken for a fit."""

import random
from dataclasses import dataclass

from django.db.models import BooleanField, Count, F, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.functions import Least

from games.catalogue import words
from games.catalogue.models import ON_A_CARD, Game

PRIME = 1_000_003
GROWN_UP = 12  # past this, a box's age speaks of its subject more than of its depth
OUTGROWN_AFTER = 4  # years

# SQL's own logic has the three answers: true suits, false does not, null cannot be told.
TESTS = {
    "players": (
        "min_players <= %s"
        " AND COALESCE(max_players >= %s, NULLIF(open_ended OR min_players = %s, FALSE))"
    ),
    "age": "min_age <= %s",
    "minutes": "COALESCE(max_minutes <= %s, NULLIF(min_minutes <= %s, TRUE))",
}


@dataclass(frozen=True)
class Criteria:
    players: int | None = None
    age: float | None = None  # of the youngest
    minutes: int | None = None  # at most

    def __bool__(self) -> bool:
        return (self.players, self.age, self.minutes) != (None, None, None)

    def verdict(self, form: str = "{}") -> RawSQL:
        """Whether a game suits, inside the SQL of `form`."""
        asked = {TESTS[name]: value for name, value in vars(self).items() if value is not None}
        values = [value for test, value in asked.items() for _slot in range(test.count("%s"))]
        return RawSQL(form.format(f"({' AND '.join(asked) or 'TRUE'})"), values, BooleanField())

    @property
    def outgrown_below(self) -> float:
        """Games for a lower age than this are likely to bore."""
        return min(self.age or 0, GROWN_UP) - OUTGROWN_AFTER


def fitting(criteria: Criteria) -> QuerySet[Game]:
    """The closest first: a box for age 3 that lasts five minutes fits nearly anyone."""
    if not criteria:
        return Game.objects.all()
    closeness = [
        *([] if criteria.age is None else [Least("min_age", float(GROWN_UP)).desc()]),
        *([] if criteria.minutes is None else [F("max_minutes").desc()]),
    ]
    games = Game.objects.filter(criteria.verdict())
    return games.order_by("is_expansion", *closeness, "sort_title", "id")


def unknown(criteria: Criteria) -> QuerySet[Game]:
    """Games that might suit, if only their facts were known."""
    return Game.objects.filter(criteria.verdict("{} IS NULL"))


def count(criteria: Criteria) -> tuple[int, int]:
    """How many games fit, and how many more might."""
    # A count leaves out the nulls.
    possible = Game.objects.filter(criteria.verdict("{} IS NOT FALSE"))
    counts = possible.aggregate(fitting=Count(criteria.verdict()), all=Count("*"))
    return counts["fitting"], counts["all"] - counts["fitting"]


def shortlist(criteria: Criteria, *, seed: int, size: int = 5) -> list[Game]:
    """A few fitting games, as unlike each other as can be. One seed gives one list."""
    chance = random.Random(seed)
    outgrown = RawSQL("COALESCE(min_age < %s, FALSE)", [criteria.outgrown_below])
    shuffled = RawSQL(
        "(id * %s + %s) %% %s",
        [chance.randrange(PRIME // 9, PRIME), chance.randrange(PRIME), PRIME],
    )
    drawn = Game.objects.filter(criteria.verdict(), is_expansion=False).order_by(outgrown, shuffled)
    pool = drawn.only(*ON_A_CARD, "mechanisms", "tags")[: size * 4]
    candidates = [(game, _traits(game)) for game in pool]
    chosen: list[Game] = []
    met: set[str] = set()
    while candidates and len(chosen) < size:
        overlaps = [len(traits & met) / len(traits) for _game, traits in candidates]
        game, traits = candidates.pop(overlaps.index(min(overlaps)))
        chosen.append(game)
        met |= traits
    return chosen


def _traits(game: Game) -> set[str]:
    series = game.sort_title.partition(" ")[0]
    return {series, *filter(None, words.fold(f"{game.mechanisms}, {game.tags}").split(", "))}
