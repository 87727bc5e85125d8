"""Which components a new match starts with: the hosts' own, or else the house edition."""

import hashlib
import json

from django.db import transaction

from games.matches.models import Edition
from games.rules.protocol import Json
from games.rules.registry import GAMES


def _stored(game: str, components: Json) -> Edition:
    text = json.dumps(components, ensure_ascii=False, separators=(",", ":"))
    checksum = hashlib.sha256(f"{game}{text}".encode()).hexdigest()
    return Edition.objects.get_or_create(checksum=checksum, defaults={"game": game, "text": text})[
        0
    ]


def current(game: str) -> Edition:
    chosen = Edition.objects.filter(game=game, is_hosts_choice=True).first()
    return chosen or _stored(game, GAMES[game].house_components())


@transaction.atomic
def choose(game: str, components: Json | None) -> None:
    """Use these for new matches, or the house edition for `None`. Unplayable is `Malformed`."""
    Edition.objects.filter(game=game, is_hosts_choice=True).update(is_hosts_choice=False)
    if components is not None:
        GAMES[game].check_components(components)
        Edition.objects.filter(pk=_stored(game, components).pk).update(is_hosts_choice=True)
