"""Rates. All guests share one address, so a rate is per device.

Cookies are free, so an address also has a ceiling, and requests that bring no cookie count
together as one device.
"""

from dataclasses import dataclass
from time import time

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop

from games.tables.devices import known_device
from games.tables.memory import forgiving
from games.tables.refusals import Refusal


@dataclass(frozen=True)
class Caller:
    device: str | None
    address: str | None  # unknown once a socket is open

    @classmethod
    def of(cls, request: HttpRequest) -> "Caller":
        return cls(known_device(request), request.META.get("REMOTE_ADDR", ""))


@dataclass(frozen=True)
class Rate:
    name: str
    per_device: int
    per_address: int | None
    seconds: int
    sentence: str

    def _allowances(self, caller: Caller) -> dict[str, int]:
        prefix = f"rate:{self.name}:{int(time() // self.seconds)}"
        allowances = {f"{prefix}:device:{caller.device or caller.address}": self.per_device}
        if self.per_address and caller.address:
            allowances[f"{prefix}:address:{caller.address}"] = self.per_address
        return allowances

    def _refusal(self) -> Refusal:
        message = gettext(self.sentence) % {"limit": self.per_device}
        # A page sends again by itself only when the wait is short.
        wait = 1000 if self.seconds == 1 else None
        return Refusal(message, code="rate", status=429, wait=wait)

    def check(self, caller: Caller) -> None:
        """Refuse a caller who has spent the allowance."""
        allowances = self._allowances(caller)
        with forgiving():
            if any(spent >= allowances[key] for key, spent in cache.get_many(allowances).items()):
                raise self._refusal()

    def spend(self, caller: Caller) -> None:
        """Count one use, and refuse it if it is one too many."""
        with forgiving():
            for key, allowance in self._allowances(caller).items():
                spent = 1 if cache.add(key, 1, self.seconds * 2) else cache.incr(key)
                if spent > allowance:
                    raise self._refusal()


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
