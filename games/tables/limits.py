"""The rates of tables: actions, new tables and wrong codes."""

from django.utils.translation import gettext_noop

from escale.core.rates import Rate

ACTIONS = Rate(
    "actions", 30, None, 1, gettext_noop("Too fast: at most %(limit)d actions a second.")
)
NEW_TABLES = Rate(
    "tables",
    30,
    300,
    3600,
    gettext_noop("At most %(limit)d new tables an hour. Go on with one that is open."),
)
WRONG_CODES = Rate(
    "codes", 20, 100, 60, gettext_noop("At most %(limit)d wrong codes a minute. Wait a moment.")
)
