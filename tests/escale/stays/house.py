"""Phones that come into a stay, and games on its shelves."""

from django.utils.text import slugify

from games.catalogue.models import Game
from games.matches.models import Match
from games.tables.devices import known_device
from tests.guest import words
from tests.scoring.phones import Phone


def arrive(stay, phone=None):
    phone = phone or Phone()
    response = phone.get(f"/s/{stay.code}")
    assert response.status_code == 302
    phone.device = known_device(response.wsgi_request)
    return phone


def shelve(title, **facts):
    return Game.objects.create(code=slugify(title), title=title, **facts)


def open_match(phone, game="coffre", **form):
    code = phone.post(f"/jouer/{game}/ouvrir", form).url.removeprefix("/t/")
    return Match.objects.get(table__code=code)


def read(phone, address):
    return words(phone.get(address, follow=True).text)
