"""Rates. All guests share one address, so a rate is per device.

Cookies are free, so an address also has a ceiling, and requests that bring no cookie count
together as one device.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from ipaddress import IPv6Address, IPv6Network
from time import time
from typing import TypeVar

from django.conf import settings
from django.core.cache import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest
from django.utils.translation import gettext

from escale.core import cache
from escale.core.refusals import Refusal

T = TypeVar("T")


def _household(address: str) -> str:
    """With IPv6 one subscriber has a whole /64, and could use a new address for each request."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


@dataclass(frozen=True)
class Caller:
    device: str | None
    address: str | None

    @classmethod
    def of(cls, request: HttpRequest) -> "Caller":
        device = request.get_signed_cookie(settings.DEVICE_COOKIE_NAME, default=None)
        return cls(device, _household(request.META.get("REMOTE_ADDR", "")))


UNKNOWN = Caller(None, None)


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
        spent = _counting(lambda counts: counts.get_many(allowances))
        if any(spent[key] >= allowances[key] for key in spent):
            raise self._refusal()

    def spend(self, caller: Caller) -> None:
        """Count one use, and refuse it if it is one too many."""
        for key, allowance in self._allowances(caller).items():
            if _counting(partial(self._add_one, key)) > allowance:
                raise self._refusal()

    def _add_one(self, key: str, counts: BaseCache) -> int:
        try:
            return 1 if counts.add(key, 1, self.seconds * 2) else counts.incr(key)
        except ValueError:  # it expired between the two calls
            return 1


_own_counts = LocMemCache("rates", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


def _counting(operation: Callable[[BaseCache], T]) -> T:
    """While Redis is down each process counts by itself, so that no limit is ever lifted."""
    return cache.use(operation, otherwise=lambda: operation(_own_counts))
