"""The three statements of every move, in SQL. The ORM takes longer to build them than to run them.

By bench.shortcuts, `has_request` saves 23% of a move, `append` 12% and `save_progress` 15%.
"""

import json
from collections.abc import Iterable

from django.db import connection

from games.matches.models import Match
from games.rules.protocol import Json


def has_request(match: Match, request: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM matches_event WHERE match_id = %s AND request = %s", [match.pk, request]
        )
        return cursor.fetchone() is not None


def append(match: Match, events: Iterable[tuple[int | None, Json, int, int, str | None]]) -> None:
    """Each event is its seat, action, time, lag and request."""
    with connection.cursor() as cursor:
        for seat, action, at, lag, request in events:
            match.length += 1
            cursor.execute(
                "INSERT INTO matches_event (match_id, sequence, seat, action, at, lag, request)"
                " VALUES (%s, %s, %s, %s, %s, %s, %s)",
                [match.pk, match.length, seat, json.dumps(action), at, lag, request],
            )


def save_progress(match: Match) -> None:
    plans = json.dumps(match.plans)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE matches_match SET length = %s, zero = %s, time = %s, due = %s, pause = %s,"
            " plans = %s WHERE id = %s",
            [match.length, match.zero, match.time, match.due, str(match.pause), plans, match.pk],
        )
