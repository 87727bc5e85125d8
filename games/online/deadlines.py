"""Wake for each match's next deadline or bot move. They are rows, so a restart loses none."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from django.db import Error, transaction

from games.matches import clock, lifecycle, log, schedule
from games.matches.access import changing
from games.matches.models import Match
from games.online import attendance
from games.rules.protocol import Illegal
from games.tables.live.executor import in_thread

logger = logging.getLogger(__name__)

LONGEST_SLEEP = 1000  # ms: also how soon we take over a deadline from a process that died
AT_ONCE = 8  # matches, before people's moves get the thread again


def fire(table_id: int, due: int) -> None:
    with changing(table_id) as match:
        if not Match.objects.filter(pk=match.pk, due=due).update(due=None):
            transaction.set_rollback(True)  # another process or a move came first
        elif attendance.present(match):
            _play_bots(match)
        else:
            lifecycle.pause(match, Match.Pause.EMPTY)


def _play_bots(match: Match) -> None:
    """The earliest plan that is due, or else just the rules' own deadline."""
    plans = [(seat.number, schedule.plan_of(match, seat.number)) for seat in match.seating]
    due = [(plan.at, seat, plan.action) for seat, plan in plans if plan]
    if due and (first := min(due))[0] <= clock.now(match):
        _at, seat, action = first
        del match.plans[str(seat)]
        with suppress(Illegal):  # like a person, a bot can be a moment too late
            return log.advance(match, log.Submission(seat, action))
    return log.advance(match)


def fire_due() -> int | None:
    """Serve the matches that are due, and say when to look again."""
    coming = Match.objects.filter(due__isnull=False).order_by("due")
    for table_id, due in coming.values_list("table_id", "due")[:AT_ONCE]:
        if due is None or due > clock.wall():
            return due
        try:
            fire(table_id, due)
        except Error:
            raise
        except Exception:  # one broken match must not stop the others, nor fail for ever
            logger.exception("The match of table %s cannot go on", table_id)
            with changing(table_id) as match:
                match.due = None
                match.save(update_fields=["due"])
    return coming.values_list("due", flat=True).first()


async def run() -> None:
    """Run for as long as the server does."""
    loop, woken = asyncio.get_running_loop(), asyncio.Event()
    alarm: int | None = None  # while we sleep, until when

    def on_due(due: int, **signal: Any) -> None:
        if alarm is None or due < alarm:
            loop.call_soon_threadsafe(woken.set)

    schedule.became_due.connect(on_due)
    try:
        while True:
            alarm, due = None, None
            woken.clear()
            try:
                due = await in_thread(fire_due)
            except Error as error:
                logger.warning("Deadlines wait for the database: %s", error)
            now = clock.wall()
            alarm = min(due or now + LONGEST_SLEEP, now + LONGEST_SLEEP)
            with suppress(TimeoutError):
                await asyncio.wait_for(woken.wait(), (alarm - now + 1) / 1000)
    finally:
        schedule.became_due.disconnect(on_due)
