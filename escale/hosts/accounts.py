"""Only hosts have accounts. The first is made through a link that dies once it is used."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.contrib.auth.decorators import user_passes_test
from django.contrib.auth.models import User
from django.core import signing
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.urls import reverse
from django.views.decorators.cache import never_cache

LINK_LIFE = timedelta(days=2)
SALT = "first host"

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def hosts() -> QuerySet[User]:
    return User.objects.filter(is_staff=True, is_active=True)


def host_required(view: View) -> View:
    """Send anyone but a host to the login page."""
    return never_cache(user_passes_test(lambda user: user.is_staff)(view))


def first_account_path() -> str:
    return reverse("hosts:first_account", args=[signing.dumps("", salt=SALT)])


def opens_first_account(token: str) -> bool:
    try:
        signing.loads(token, salt=SALT, max_age=LINK_LIFE)
    except signing.BadSignature:
        return False
    return not hosts().exists()
