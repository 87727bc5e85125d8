"""Fill a site's database. This runs in the site's own environment, through `manage.py shell`.

Tables are made here because the site rightly refuses to open hundreds for one address.
"""

import json
import secrets

from django.db import connection, transaction
from django.http import HttpResponse
from django.utils import timezone

from games.matches import editions, lifecycle
from games.matches.models import Match, Seat
from games.rules.registry import GAMES
from games.tables import devices
from games.tables.models import Table
from scoring.models import Kind, Sheet
from scoring.opening import open_sheet


def _guests(count: int) -> dict[str, str]:
    """New devices, each with its signed cookie."""
    response, guests = HttpResponse(), {}
    for _ in range(count):
        response.set_signed_cookie(devices.COOKIE, device := secrets.token_hex(16))
        guests[device] = response.cookies[devices.COOKIE].value
    return guests


@transaction.atomic
def tables(kind: str, count: int) -> None:
    """Print each table's code and its phones' cookies. Diamino's waits are cut to 0.1 s."""
    box = GAMES["diamino"].house_components()
    box["timings"] |= dict.fromkeys(["countdown", "spacing", "last_chance", "pause"], 100)
    editions.choose("diamino", box)
    made = []
    for _ in range(count):
        guests = _guests(4 if kind == "sheet" else 2)
        opener = next(iter(guests))
        if kind == "sheet":
            sheet = Sheet(opening=opener, title="Benchmark", kind=Kind.ROUNDS)
            table = open_sheet(sheet, opener, list("ABCD")).table
        else:
            match = lifecycle.open_match(kind, opener)
            for device in guests:
                lifecycle.add_seat(match, device=device)
            table = match.table
        made.append([table.code, list(guests.values())])
    print(json.dumps(made))


@transaction.atomic
def past_matches(count: int, events: int) -> None:
    now, edition = timezone.now(), editions.current("diamino")
    made = Table.objects.bulk_create(
        Table(kind=lifecycle.KIND, code=f"a{n}", watch_code=f"b{n}") for n in range(count)
    )
    over = {"started_at": now, "ended_at": now, "rules_version": 1, "length": events}
    matches = Match.objects.bulk_create(
        Match(table=table, game="diamino", edition=edition, **over) for table in made
    )
    Seat.objects.bulk_create(
        Seat(match=match, number=n, device=secrets.token_hex(16))
        for match in matches
        for n in (0, 1)
    )
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO matches_event (match_id, sequence, seat, action, at, lag, request)"
            ' VALUES (%s, %s, 0, \'{"do": "draw"}\', 0, 0, %s)',
            [(match.pk, n + 1, secrets.token_hex(6)) for match in matches for n in range(events)],
        )
