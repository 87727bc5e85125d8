"""The settings of a real site that notices an absence sooner, for tests that wait for one.

Not shorter than this: on a busy machine, a page that is there may take seconds to answer a ping.
"""

from escale.settings import *  # noqa: F403

HEARTBEAT_INTERVAL = 1.0
SOCKET_SILENCE_LIMIT = 5
PRESENCE_GRACE = 6
PRESENCE_RELOAD_TIME = 2
SEAT_MISSED_AFTER = 2
