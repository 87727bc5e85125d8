"""The delays of a real site. The tests that wait them out use `tests/short_delays.py`."""

import re
from datetime import timedelta

from games.online import attendance
from games.tables.live import heartbeat, presence, session, sockets
from tests.site import ROOT


def test_the_delays_are_the_documented_ones():
    assert heartbeat.INTERVAL == 3
    assert sockets.SILENCE_LIMIT == 10
    assert presence.GRACE == 12
    assert session.RELOAD_TIME == 4
    assert timedelta(seconds=10) == attendance.MISSED_AFTER


def test_a_page_outlasts_one_lost_ping():
    script = (ROOT / "games/tables/static/tables/socket.js").read_text()
    milliseconds = int(re.search(r"SILENCE_LIMIT = (\d+)", script)[1])
    assert milliseconds > 2 * heartbeat.INTERVAL * 1000
