"""What lists would change in the catalogue, worked out in memory before anything is written."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from games.catalogue import codes, facts, revisions, words
from games.catalogue.imports.report import MOST_EXAMPLES, Report
from games.catalogue.lists.entries import Entry
from games.catalogue.lists.listings import Listing
from games.catalogue.models import Game, Sighting

# Words that two unrelated publishers may share.
GENERIC = {"editions", "edition", "games", "game", "jeux", "studio", "studios", "spiele", "verlag"}


class Record:
    """A game as the plan has it so far."""

    __slots__ = ("base", "before", "families", "game", "layouts")

    def __init__(self, game: Game) -> None:
        self.game = game
        self.before: Game | None = None  # set when a stored game is first changed
        self.base: Record | None = None  # to be linked
        self.families: tuple[str, ...] = (codes.family(game.code),)
        self.layouts: tuple[str, ...] = ()

    def edit(self) -> Game:
        if self.game.pk and not self.before:
            self.before = copy(self.game)
        return self.game


class Plan:
    def __init__(self, listings: list[Listing]) -> None:
        self.revision = revisions.current()
        self.report = Report()
        self.records: list[Record] = []
        self.by_key: dict[str, Record | None] = {}  # None: a host removed the game
        self.by_title: dict[str, list[Record]] = defaultdict(list)
        self.taken: set[str] = set()
        self.fingerprints: dict[tuple[str, str], str] = {}
        self.sighted: dict[tuple[str, str], Record] = {}  # the sightings to write
        self._load()
        for listing in listings:
            self._add(listing)

    def _load(self) -> None:
        stored = {game.pk: self._index(game) for game in Game.objects.order_by("pk").iterator()}
        sightings = Sighting.objects.values_list("key", "layout", "fingerprint", "game_id")
        for key, layout, fingerprint, game_id in sightings.iterator():
            self.fingerprints[key, layout] = fingerprint
            if record := stored.get(game_id):
                self._know(record, key, layout)
            else:
                self.by_key.setdefault(key, None)

    def _index(self, game: Game) -> Record:
        record = Record(game)
        self.records.append(record)
        self.taken.add(game.code.lower())
        if not game.code.startswith("id-"):
            self.by_key[game.code.lower()] = record
        for key in {words.title_key(title) for title in game.titles()}:
            self.by_title[key].append(record)
        return record

    def _know(self, record: Record, key: str, layout: str) -> None:
        self.by_key[key] = record
        record.layouts += (layout,)
        if not key.startswith("title:"):
            record.families += (codes.family(key),)

    def _add(self, listing: Listing) -> None:
        known = [self._by_key(entry) for entry in listing.entries]
        claimed = set(filter(None, known))
        # A list that is mostly known is a list seen before, so its odd rows were edited.
        seen = sum((entry.key, listing.layout) in self.fingerprints for entry in listing.entries)
        is_familiar = seen * 2 >= len(known)
        numbered = self._numbered(listing.layout) if is_familiar else {}
        placed = []
        for entry, record in zip(listing.entries, known, strict=True):
            fingerprint, place = entry.fingerprint, (entry.key, listing.layout)
            if self.fingerprints.get(place) == fingerprint:
                self._pass_over(listing, entry, record)
                continue
            if record is None and numbered.get(entry.code.lower()) not in claimed:
                record = numbered.get(entry.code.lower())
            alike = [] if record else self._alike(entry, listing.layout, claimed, is_familiar)
            if len(alike) > 1 and not entry.code:
                message = _(
                    "Several games are called “%(title)s”. Give its code, year or publisher."
                )
                self.report.fail(listing.name, message % entry.facts, row=entry.row)
                continue
            if record := record or (alike[0] if len(alike) == 1 else None):
                is_sure = not alike or (is_familiar and listing.layout in record.layouts)
                self._update(record, entry, listing, is_sure=is_sure)
            else:
                record = self._create(entry)
            claimed.add(record)
            self._know(record, *place)
            self.fingerprints[place], self.sighted[place] = fingerprint, record
            placed.append((entry, record))
        for entry, record in placed:
            self._find_base(entry, record)

    def _by_key(self, entry: Entry) -> Record | None:
        record = self.by_key.get(entry.key)
        if record is None and codes.family(entry.code) == "id":  # as our own export names it
            titled = self.by_title.get(words.title_key(entry.facts["title"]), [])
            return next((same for same in titled if same.game.code == entry.code), None)
        return record

    def _numbered(self, layout: str) -> dict[str, Record | None]:
        keys = (key for key, seen in self.fingerprints if seen == layout and key.startswith("id-"))
        return {key.partition(":")[0]: self.by_key[key] for key in keys}

    def _pass_over(self, listing: Listing, entry: Entry, record: Record | None) -> None:
        if record:
            self.report.unchanged += 1
        else:
            message = _("“%(title)s” was removed by a host, and stays out.") % entry.facts
            self.report.skip(listing.name, message, row=entry.row)

    def _alike(
        self, entry: Entry, layout: str, claimed: set[Record], is_familiar: bool
    ) -> list[Record]:
        """Games of the same title that nothing tells apart from this entry."""
        family = codes.family(entry.code) if entry.code else ""
        titled = [
            record
            for record in self.by_title.get(words.title_key(entry.facts["title"]), [])[:200]
            if record not in claimed
            and (family in {"", "id", codes.MADE_UP} or family not in record.families)
        ]
        alike = [record for record in titled if not _differ(record.game, entry.facts)]
        if not alike and is_familiar and not entry.code:
            return [record for record in titled if layout in record.layouts]
        return alike

    def _create(self, entry: Entry) -> Record:
        wanted = entry.code or codes.from_title(entry.facts["title"])
        if not entry.code and self._is_taken(wanted):
            wanted = f"{wanted}-{entry.fingerprint[:4]}"
        self.report.added += 1
        if self.report.added <= MOST_EXAMPLES:
            self.report.show({"is_new": True, "title": entry.facts["title"], "facts": entry.facts})
        return self._index(Game(code=codes.free(wanted, self._is_taken), **entry.facts))

    def _is_taken(self, code: str) -> bool:
        return code.lower() in self.taken or bool(self.by_key.get(code.lower()))

    def _update(self, record: Record, entry: Entry, listing: Listing, *, is_sure: bool) -> None:
        game = record.game
        changes, kept = facts.offered(game, entry.facts, overwrite=is_sure)
        is_house = bool(entry.code) and codes.family(entry.code) == codes.HOUSE
        if is_house and codes.family(game.code) != codes.HOUSE and not self._is_taken(entry.code):
            # The house's own code is the one on the box. The old one still leads here.
            former = (game.code.lower(), "")
            self.sighted[former], self.fingerprints[former] = record, ""
            self.taken.add(entry.code.lower())
            changes["code"] = entry.code
        if kept:
            message = _("“%(title)s” keeps a host’s correction.") % {"title": game.title}
            self.report.note(listing.name, message, row=entry.row)
        shown = {
            name: [getattr(game, name), new] for name, new in changes.items() if name != "guessed"
        }
        for name, value in changes.items():
            setattr(record.edit(), name, value)
        if shown:
            self.report.updated += 1
            self.report.show({"is_new": False, "title": game.title, "changes": shown})
        else:
            self.report.unchanged += 1

    def _find_base(self, entry: Entry, record: Record) -> None:
        game = record.game
        if game.is_expansion and not game.base_id and "base" not in game.corrected:
            named = [self.by_key.get(entry.base.lower())] if entry.base else []
            choices = [list(filter(None, named))]
            choices += [self.by_title.get(words.title_key(title), []) for title in _bases(entry)]
            for found in choices:
                bases = [
                    base for base in found if base is not record and not base.game.is_expansion
                ]
                if len(bases) == 1:
                    record.edit()
                    record.base = bases[0]
                    return


def _bases(entry: Entry) -> Iterator[str]:
    """Titles that an expansion's base may have: "Dixit - Odyssey" suggests "Dixit"."""
    title = entry.facts["title"]
    for cut in reversed(list(re.finditer(r" [-–—] | ?: ", title))):
        yield title[: cut.start()]
    yield from filter(None, entry.base.split(","))


def _differ(game: Game, said: dict[str, Any]) -> bool:
    if words.title_key(game.subtitle) != words.title_key(said.get("subtitle", "")):
        return bool(game.subtitle and "subtitle" in said) or game.year != said.get("year")
    if game.year and "year" in said:
        return bool(game.year != said["year"])
    if game.publisher and "publisher" in said:
        ours, theirs = (
            set(words.meaningful(name)) - GENERIC for name in (game.publisher, said["publisher"])
        )
        return game.publisher != said["publisher"] and not ours & theirs
    return False
