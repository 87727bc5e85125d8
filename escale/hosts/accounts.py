"""Only hosts have accounts. The first is made through a link that dies once it is used."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core import signing
from django.db.models import QuerySet
from django.urls import reverse

LINK_LIFE = timedelta(days=2)
SALT = "first host"


def hosts() -> QuerySet[User]:
    return User.objects.filter(is_staff=True, is_active=True)


def first_account_path() -> str:
    return reverse("hosts:first_account", args=[signing.dumps("", salt=SALT)])


def opens_first_account(token: str) -> bool:
    try:
        signing.loads(token, salt=SALT, max_age=LINK_LIFE)
    except signing.BadSignature:
        return False
    return not hosts().exists()
