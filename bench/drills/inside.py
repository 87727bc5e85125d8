"""What a drill reads in the site's database. This runs in a process of the site."""

from typing import Any

from django.contrib.auth.models import User
from django.db import connection, transaction

from games.catalogue.models import Game, Page
from games.matches import states
from games.matches.models import Event, Match
from games.rules.protocol import Illegal, Malformed
from games.rules.replay import replay
from scoring import log
from scoring.models import Entry, Sheet


def make_host(username: str, password: str) -> None:
    User.objects.create_user(username, password=password, is_staff=True)


def match_replays(match: Match) -> bool:
    rules = match.definition.rules
    try:
        outcome = rules.outcome(replay(rules, match.setup, states.moves(match)))
    except (Illegal, Malformed):
        return False
    sequences = list(match.events.values_list("sequence", flat=True))
    scores = [seat.score for seat in match.seating] if match.ended_at else None
    return sequences == list(range(1, match.length + 1)) and scores == (
        list(outcome.scores) if outcome else None
    )


def sheet_replays(sheet: Sheet) -> bool:
    changes = list(sheet.entries.values_list("changes", flat=True))
    return len(changes) == sheet.length and log.replay(changes) == sheet.values


@transaction.atomic
def stored() -> dict[str, Any]:
    """As of one moment: deadlines and bots go on writing for a while after the phones leave."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    counts = (sheet.values.items() for sheet in Sheet.objects.all())
    return {
        "replays": [
            *map(match_replays, Match.objects.exclude(started_at=None)),
            *map(sheet_replays, Sheet.objects.all()),
        ],
        "actions": [
            *Event.objects.exclude(request=None).values_list("request", flat=True),
            *Entry.objects.filter(do="count", refused="").values_list("request", flat=True),
        ],
        "points": sum(float(n) for items in counts for key, n in items if key.startswith("count:")),
        "titles": list(Game.objects.filter(builtin="").values_list("title", flat=True)),
        "pages": list(Page.objects.order_by("pk").values_list("number", "by_ocr", "words")),
    }
