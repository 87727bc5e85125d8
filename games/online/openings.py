"""The ways into a new match."""

from django.db import transaction

from games.matches import editions, lifecycle
from games.matches.access import changing
from games.matches.models import Edition, Match
from games.online.lobby import usual_name
from games.rules.protocol import Level
from games.tables.live import presence
from games.tables.models import Stay


def _clear_untouched(game: str, device: str) -> None:
    """A double tap, or Back and another choice, leaves a table that nobody wants to resume."""
    own = Match.objects.open().filter(game=game, seats__device=device, table__opened_by=device)
    for found in own.exclude(is_quick=False, started_at=None):  # its link may be on its way
        is_alone = all(seat.bot or seat.device == device for seat in found.seating)
        if is_alone and not found.events.exclude(request=None).exists():
            with changing(found.table_id) as match:
                lifecycle.abandon(match)


@transaction.atomic
def private_table(game: str, device: str, *, is_quick: bool = False) -> Match:
    _clear_untouched(game, device)
    match = lifecycle.open_match(game, device, is_quick=is_quick)
    lifecycle.add_seat(match, device=device, name=usual_name(device))
    presence.mark(match.table_id, [device])
    return match


@transaction.atomic
def against_bots(game: str, device: str, level: Level) -> Match:
    match = private_table(game, device)
    while len(match.seating) < match.definition.seats[0]:
        lifecycle.add_seat(match, bot=level)
    lifecycle.start(match)
    return match


@transaction.atomic
def quick_match(game: str, device: str) -> Match:
    """Sit with whoever of the same stay has waited longest and is still there; otherwise wait."""
    # Two people who ask at the same moment must meet, so they queue on one row.
    Edition.objects.select_for_update().get(pk=editions.current(game).pk)
    waiting = Match.objects.open().filter(game=game, is_quick=True, started_at=None)
    waiting = waiting.filter(table__stay=Stay.objects.of(device))
    own = None
    for found in waiting.order_by("pk").prefetch_related("seats"):
        devices = {seat.device for seat in found.seating if not seat.bot}
        if device in devices:
            own = found
        elif presence.among(found.table_id, devices):
            with changing(found.table_id) as match:
                if match.started_at or len(match.seating) >= match.definition.seats[0]:
                    continue
                lifecycle.add_seat(match, device=device, name=usual_name(device))
                presence.mark(match.table_id, [device])
                if len(match.seating) >= match.definition.seats[0]:
                    lifecycle.start(match)
                return match
    return own or private_table(game, device, is_quick=True)
