"""Who may read and who may post to each route. A route that is not here fails the tests."""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import attrgetter

from django.core.files.uploadedfile import SimpleUploadedFile

from escale.hosts import accounts
from tests.production.world import HOST, OTHER_SEAT, OWNER, ROLES, WATCHER

NOBODY = frozenset()
ANYONE = frozenset(ROLES)
HOSTS = frozenset({HOST})
INVITED = frozenset({OWNER, OTHER_SEAT, WATCHER})


@dataclass(frozen=True)
class Rule:
    """Each of `addresses` gives the route's arguments, for a world and a role."""

    get: frozenset = NOBODY
    post: frozenset = NOBODY
    addresses: list[Callable] = field(default_factory=lambda: [at()])
    form: Callable = dict


def at(*arguments):
    return lambda world, role: arguments


def of(*paths):
    """Arguments that are attributes of the world, as in "game.pk"."""
    return lambda world, role: [attrgetter(path)(world) for path in paths]


def code_of(table, *more):
    return lambda world, role: [world.code(role, getattr(world, table)), *more]


def seat_link(world, role):
    return [world.key if role is OWNER else "a-guessed-key"]


def one_file():
    return {"number": 0, "file": SimpleUploadedFile("list.csv", b"Titre\nAzul\n")}


TABLES = [code_of("match"), code_of("sheet")]
GAME, RULEBOOK = [of("game.pk")], [of("rulebook.pk")]
FORMATS = [at("csv"), at("json")]
PUBLIC = Rule(ANYONE)

RULES = {
    "home": PUBLIC,
    "health": PUBLIC,
    "set_language": Rule(ANYONE, ANYONE),
    # Tables. What each action allows is in test_access.py.
    "tables:join": PUBLIC,
    "tables:table": Rule(INVITED, addresses=TABLES),
    "tables:scene": Rule(INVITED, addresses=TABLES),
    "tables:act": Rule(post=INVITED, addresses=TABLES),
    "online:index": PUBLIC,
    "online:game": Rule(ANYONE, addresses=[at("coffre")]),
    "online:open": Rule(post=ANYONE, addresses=[at("coffre")]),
    "online:seat": Rule({OWNER}, {OWNER}, [seat_link]),
    "online:replay": Rule(INVITED, addresses=[code_of("ended")]),
    # Sheets. A history holds only what its own device has played.
    "scoring:index": PUBLIC,
    "scoring:new": Rule(ANYONE, ANYONE),
    "scoring:history": PUBLIC,
    "scoring:export_history": Rule(ANYONE, addresses=FORMATS),
    "scoring:manifest": PUBLIC,
    "scoring:worker": PUBLIC,
    "scoring:journal": Rule(INVITED, addresses=[code_of("sheet")]),
    "scoring:export": Rule(INVITED, addresses=[code_of("sheet", "csv"), code_of("sheet", "json")]),
    "scoring:delete": Rule(post={OWNER}, addresses=[code_of("sheet")]),
    # The catalogue
    "catalogue:index": PUBLIC,
    "catalogue:surprise": PUBLIC,
    "catalogue:game": Rule(ANYONE, addresses=[of("game.code")]),
    "catalogue:rules": Rule(ANYONE, addresses=[at("diamino")]),
    "catalogue:rulebook": Rule(ANYONE, addresses=RULEBOOK),
    "catalogue:original": Rule(ANYONE, addresses=RULEBOOK),
    "catalogue:page_picture": Rule(
        ANYONE, addresses=[lambda world, role: [world.rulebook.checksum, 1, "normal"]]
    ),
    "catalogue:picture": Rule(ANYONE, addresses=[of("picture")]),
    # The desk
    "hosts:desk": Rule(HOSTS),
    "hosts:login": Rule(ANYONE, ANYONE),
    "hosts:logout": Rule(post=ANYONE),
    "hosts:password": Rule(HOSTS, HOSTS),
    "hosts:first_account": Rule(  # even the true link, since there is a host
        addresses=[lambda world, role: [accounts.first_account_path().split("/")[-2]]]
    ),
    "catalogue_desk:upload": Rule(HOSTS, HOSTS),
    "catalogue_desk:import": Rule(HOSTS, addresses=[of("previewed.pk")]),
    "catalogue_desk:receive": Rule(post=HOSTS, addresses=[of("receiving.pk")], form=one_file),
    "catalogue_desk:columns": Rule(HOSTS, HOSTS, [of("previewed.pk", "list_key")]),
    "catalogue_desk:step": Rule(
        post=HOSTS, addresses=[lambda world, role: [world.previewed.pk, "cancel"]]
    ),
    "catalogue_desk:review": Rule(HOSTS),
    "catalogue_desk:rulebook": Rule(HOSTS, HOSTS, RULEBOOK),
    "catalogue_desk:games": Rule(HOSTS),
    "catalogue_desk:new_game": Rule(HOSTS, HOSTS),
    "catalogue_desk:edit": Rule(HOSTS, HOSTS, GAME),
    "catalogue_desk:settle": Rule(post=HOSTS, addresses=GAME),
    "catalogue_desk:merge": Rule(HOSTS, HOSTS, GAME, lambda: {"game": "diamino"}),
    "catalogue_desk:remove": Rule(post=HOSTS, addresses=GAME),
    "catalogue_desk:export": Rule(HOSTS, addresses=FORMATS),
}
SOCKETS = {"t/<str:code>/socket": INVITED, "": NOBODY}
