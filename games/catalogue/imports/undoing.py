"""Take an import back, keeping whatever a host or another import has done since."""

from itertools import islice

from django.db.models import Exists, OuterRef, Q

from games.catalogue import facts, revisions, storage
from games.catalogue.models import Game, Import, Rulebook, Sighting
from games.catalogue.rulebooks import linking


def undo(batch: Import) -> None:
    with revisions.writing():
        batch.refresh_from_db()
        if batch.state != Import.State.UNDOING:
            return
        checksums = list(batch.rulebooks.values_list("checksum", flat=True))
        for rulebook in batch.rulebooks.exclude(game=None).exclude(facts={}):
            linking.link(rulebook, None)
        batch.rulebooks.all().delete()
        _restore(batch)
        kept = _remove_games(batch)
        # What it said of the games that stay is forgotten, so that it can be imported again.
        batch.sightings.filter(Q(game=None) | Q(game__in=Game.objects.exclude(builtin=""))).delete()
        batch.sightings.update(fingerprint="")
        batch.state, batch.report = Import.State.UNDONE, batch.report | {"kept": kept}
        batch.save(update_fields=["state", "report"])
    for checksum in checksums:
        if not Rulebook.objects.filter(checksum=checksum).exists():
            storage.forget_rulebook(checksum)


def _restore(batch: Import) -> None:
    for change in batch.changes.select_related("game").iterator():
        game = change.game
        for name, value in change.before.items():
            is_untouched = getattr(game, name) == change.after.get(name, getattr(game, name))
            if is_untouched and facts.unit(name.removesuffix("_id")) not in game.corrected:
                setattr(game, name, value)
        sources = Rulebook.objects.filter(game=game).values_list("pk", flat=True)
        game.guessed = {
            name: how for name, how in game.guessed.items() if how["rulebook"] in sources
        }
        game.save()
    batch.changes.all().delete()


def _remove_games(batch: Import) -> int:
    """Gives the number of games that had to stay."""
    listed = (
        Sighting.objects.filter(game=OuterRef("pk")).exclude(seen_by=batch).exclude(fingerprint="")
    )
    unwanted = batch.games.filter(
        ~Exists(listed), corrected=[], builtin="", picture="", rulebooks=None
    )
    remaining = iter(list(unwanted.values_list("pk", flat=True)))
    while some := list(islice(remaining, 900)):
        Sighting.objects.filter(game__in=some).delete()
        Game.objects.filter(pk__in=some).only("pk").delete()
    return batch.games.count()
