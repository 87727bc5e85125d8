"""Match time: milliseconds since the start, less pauses and outages. It never runs backwards.

A match stores `time`, the match time of its last change, and `zero`, the wall time at which
match time would have been 0. When the wall clock cannot be believed, `zero` moves instead.
"""

import time

from games.matches.models import Match

OUTAGE = 2000  # a deadline this late means that the server was down, or its clock jumped


def wall() -> int:
    return time.time_ns() // 1_000_000


def now(match: Match) -> int:
    if match.pause or not match.is_running:
        return match.time
    moment = wall()
    if match.due is not None and moment > match.due + OUTAGE:
        moment = match.due
    return max(match.time, moment - match.zero)


def stepped_back(match: Match) -> bool:
    return match.is_running and not match.pause and wall() - match.zero < match.time - 100


def set_to(match: Match, match_time: int) -> None:
    match.time = match_time
    match.zero = wall() - match_time
