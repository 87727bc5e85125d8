"""Which games suit these people for this long. An unknown fact is never taken for a fit."""

import random
from dataclasses import dataclass

from django.db.models import BooleanField, Case, Count, F, Q, QuerySet, When
from django.db.models.functions import Least

from games.catalogue import words
from games.catalogue.models import Game

PRIME = 1_000_003
GROWN_UP = 12  # past this, a box's age speaks of its subject more than of its depth
OUTGROWN_AFTER = 4  # years


@dataclass(frozen=True)
class Wish:
    players: int | None = None
    age: float | None = None  # of the youngest
    minutes: int | None = None  # at most

    def __bool__(self) -> bool:
        return (self.players, self.age, self.minutes) != (None, None, None)

    def fits(self, via: str = "") -> Q:
        """Games that are known to suit. `via` leads to the game from another model."""

        def has(**tests: object) -> Q:
            return Q(**{via + name: value for name, value in tests.items()})

        test = Q(pk__isnull=False)
        if self.players is not None:
            room = has(max_players__gte=self.players) | has(open_ended=True)
            test &= has(min_players__lte=self.players) & room | has(min_players=self.players)
        if self.age is not None:
            test &= has(min_age__lte=self.age)
        if self.minutes is not None:
            test &= has(max_minutes__lte=self.minutes)
        return test

    def may_fit(self, via: str = "") -> Q:
        """Games that nothing known rules out."""
        bounds = [
            ("min_players", "lte", self.players),
            ("max_players", "gte", self.players),
            ("min_age", "lte", self.age),
            ("min_minutes", "lte", self.minutes),
            ("max_minutes", "lte", self.minutes),
        ]
        return Q(
            *(
                Q(**{f"{via}{fact}__{test}": value}) | Q(**{via + fact: None})
                for fact, test, value in bounds
                if value is not None
            )
        )

    def verdict(self, via: str = "") -> Case:
        """`fits` as a value that is never null."""
        return Case(When(self.fits(via), then=True), default=False, output_field=BooleanField())


def fitting(wish: Wish) -> QuerySet[Game]:
    """The closest first: a box for age 3 that lasts five minutes fits nearly anyone."""
    closeness = [
        *([] if wish.age is None else [Least("min_age", float(GROWN_UP)).desc()]),
        *([] if wish.minutes is None else [F("max_minutes").desc()]),
    ]
    games = Game.objects.filter(wish.fits())
    return games.order_by("is_expansion", *closeness, "sort_title", "id") if wish else games


def unknown(wish: Wish) -> QuerySet[Game]:
    """Games that might suit, if only their facts were known."""
    return Game.objects.filter(wish.may_fit()).alias(fits=wish.verdict()).filter(fits=False)


def count(wish: Wish) -> tuple[int, int]:
    """How many games fit, and how many more might."""
    counts = Game.objects.filter(wish.may_fit()).aggregate(
        fitting=Count("pk", filter=wish.fits()), possible=Count("pk")
    )
    return counts["fitting"], counts["possible"] - counts["fitting"]


def shortlist(wish: Wish, *, seed: int, size: int = 5) -> list[Game]:
    """A few fitting games, as unlike each other as can be. One seed gives one list."""
    chance = random.Random(seed)
    shuffled = (F("id") * chance.randrange(PRIME // 9, PRIME) + chance.randrange(PRIME)) % PRIME
    youngest = min(wish.age or 0, GROWN_UP) - OUTGROWN_AFTER
    outgrown = Case(When(min_age__lt=youngest, then=1), default=0)
    drawn = fitting(wish).filter(is_expansion=False).order_by(outgrown, shuffled)
    pool = list(Game.objects.filter(pk__in=drawn.values("pk")[: size * 6]))
    chance.shuffle(pool)
    traits = {game: _traits(game) for game in pool}
    chosen: list[Game] = []
    met: set[str] = set()
    while pool and len(chosen) < size:
        game = min(pool, key=lambda game: len(traits[game] & met) / len(traits[game]))
        pool.remove(game)
        chosen.append(game)
        met |= traits[game]
    return chosen


def _traits(game: Game) -> set[str]:
    series = game.sort_title.partition(" ")[0]
    return {series, *filter(None, words.fold(f"{game.mechanisms}, {game.tags}").split(", "))}
