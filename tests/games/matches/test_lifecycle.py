from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches import clock, lifecycle, log
from games.matches.access import changing
from games.matches.models import Match
from games.rules.protocol import Illegal
from games.tables.models import Table
from tests.games.matches.tables import fresh, started, submit, view

pytestmark = pytest.mark.django_db

HOUR = 3_600_000


def tick(match):
    with changing(match.table_id) as locked:
        log.advance(locked)


def cards_turned(match):
    return sum(card is not None for card in view(match).cards)


def test_a_pause_stops_the_clock_and_refuses_moves(wall):
    match = started("diamino")
    wall.now += 500
    with changing(match.table_id) as locked:
        lifecycle.pause(locked, Match.Pause.ASKED)
    wall.now += HOUR
    assert fresh(match).due is None
    with pytest.raises(Illegal, match=log.PAUSED):
        submit(match, 0, do="draw")
    with changing(match.table_id) as locked:
        lifecycle.resume(locked)
    assert fresh(match).due == wall.now + 400


def test_after_an_outage_one_deadline_fires_and_the_rest_keep_their_rhythm(wall):
    match = started("diamino")
    wall.now += HOUR
    tick(match)
    assert cards_turned(match) == 1
    assert fresh(match).due == wall.now + 900


def test_match_time_goes_on_when_the_wall_clock_steps_back(wall):
    match = started("diamino")
    wall.now += 1000
    tick(match)
    wall.now -= HOUR
    assert clock.stepped_back(fresh(match))
    tick(match)
    assert fresh(match).due == wall.now + 800


def test_the_sweep_closes_only_what_was_forgotten(wall):
    forgotten, recent = started("coffre"), started("coffre")
    never_started = lifecycle.open_match("coffre", "anne")
    long_ago = timezone.now() - lifecycle.FORGOTTEN_AFTER - timedelta(minutes=1)
    Table.objects.filter(match__in=[forgotten, never_started]).update(changed_at=long_ago)
    lifecycle.sweep()
    assert list(Match.objects.open()) == [recent]
    assert fresh(forgotten).abandoned_at
    assert forgotten.events.exists()
    assert not Table.objects.filter(pk=never_started.table_id).exists()
