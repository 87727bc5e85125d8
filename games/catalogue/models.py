from functools import cache

from django.db import models
from django.urls import reverse

from games.catalogue import words

OTHER_TITLES_SEPARATOR = " | "

# What a list, a rulebook or a host can say about a game, in the order of an export.
FACTS = (
    "title",
    "subtitle",
    "other_titles",
    "designers",
    "publisher",
    "year",
    "min_players",
    "max_players",
    "open_ended",
    "min_age",
    "min_minutes",
    "max_minutes",
    "mechanisms",
    "tags",
    "shelf",
    "copies",
    "notes",
    "rulebook_url",
    "is_expansion",
)
# Facts that only make sense together, and so change together.
GROUPS = {
    "players": ("min_players", "max_players", "open_ended"),
    "age": ("min_age",),
    "minutes": ("min_minutes", "max_minutes"),
}


@cache
def _address_of_any_game() -> str:
    """One `reverse` for all games saves 17% of a page of the list (bench.shortcuts)."""
    return reverse("catalogue:game", args=["CODE"])


class Import(models.Model):
    """Files handed over together, to be previewed, applied and perhaps undone together."""

    class State(models.TextChoices):
        RECEIVING = "receiving"
        CHECKING = "checking"
        PREVIEW = "preview"
        APPLYING = "applying"
        APPLIED = "applied"
        UNDOING = "undoing"
        UNDONE = "undone"
        FAILED = "failed"

    BUSY = (State.CHECKING, State.APPLYING, State.UNDOING)
    UNAPPLIED = (State.RECEIVING, State.PREVIEW, State.FAILED)

    name = models.TextField()
    problem = models.CharField(max_length=20, blank=True)  # a code of `reasons`
    state = models.CharField(max_length=10, choices=State)
    language = models.CharField(max_length=10)
    created_at = models.DateTimeField(auto_now_add=True)
    claimed_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    columns = models.JSONField(default=dict)  # the host's column matching, by list
    report = models.JSONField(default=dict)
    for_game = models.ForeignKey("Game", models.SET_NULL, null=True, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("catalogue_desk:import", args=[self.pk])


class Game(models.Model):
    """A game on the shelves. A number that is null is unknown."""

    code = models.SlugField(max_length=80, unique=True)
    builtin = models.CharField(max_length=40, blank=True, db_index=True)
    min_players = models.PositiveIntegerField(null=True, blank=True)
    max_players = models.PositiveIntegerField(null=True, blank=True)
    open_ended = models.BooleanField(default=False)  # "8 and more", unlike an unknown maximum
    min_age = models.FloatField(null=True, blank=True)
    min_minutes = models.PositiveIntegerField(null=True, blank=True)
    max_minutes = models.PositiveIntegerField(null=True, blank=True)
    is_expansion = models.BooleanField(default=False)
    base = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="expansions"
    )
    title = models.TextField()
    sort_title = models.TextField(editable=False)
    title_key = models.TextField(editable=False, db_index=True)
    subtitle = models.TextField(blank=True)
    other_titles = models.TextField(blank=True)
    designers = models.TextField(blank=True)
    publisher = models.TextField(blank=True)
    year = models.IntegerField(null=True, blank=True)
    mechanisms = models.TextField(blank=True)
    tags = models.TextField(blank=True)
    shelf = models.TextField(blank=True)
    copies = models.PositiveIntegerField(default=1)
    notes = models.TextField(blank=True)
    rulebook_url = models.TextField(blank=True)
    picture = models.CharField(max_length=64, blank=True)  # a stored file's checksum

    corrected = models.JSONField(default=list)  # facts that a host set: imports leave them alone
    guessed = models.JSONField(default=dict)  # by group: the rulebook, page and words it came from
    added_by = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="games")
    title_words = models.TextField(editable=False)
    other_words = models.TextField(editable=False)

    class Meta:
        ordering = ["sort_title", "id"]
        indexes = [
            # Wide, so that the finder never has to read the table.
            models.Index(
                fields=[
                    "sort_title",
                    "id",
                    *(fact for group in GROUPS.values() for fact in group),
                    "is_expansion",
                ],
                name="catalogue_game_finder",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: object, **options: object) -> None:
        self.derive_words()
        super().save(*args, **options)  # type: ignore[arg-type]
        Word.learn(self.names(), named=True)

    def get_absolute_url(self) -> str:
        return _address_of_any_game().replace("CODE", self.code)

    def titles(self) -> list[str]:
        return [self.title, *filter(None, self.other_titles.split(OTHER_TITLES_SEPARATOR))]

    def names(self) -> set[str]:
        """The words that a misspelt search may have meant."""
        named = (self.title, self.subtitle, self.other_titles, self.designers, self.publisher)
        return set(words.split(" ".join(named)))

    def derive_words(self) -> None:
        self.sort_title = words.sort_title(self.title)
        self.title_key = words.title_key(self.title)
        titles = filter(None, [*self.titles(), self.subtitle])
        self.title_words = " ".join(word for title in titles for word in words.title_words(title))
        others = (self.designers, self.publisher, self.mechanisms, self.tags, self.shelf)
        # A code that we made up would make every game answer to "bgg".
        code = "" if "-" in self.code else self.code
        self.other_words = " ".join(dict.fromkeys(words.split(" ".join([*others, code]))))


class Sighting(models.Model):
    """How a list names a game, and what it last said. With no game, a host has removed it."""

    key = models.TextField()
    layout = models.CharField(max_length=16, blank=True)  # which columns the list has
    fingerprint = models.CharField(max_length=16, blank=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="sightings")
    seen_by = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="sightings")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "layout"], name="catalogue_one_key")]


class Change(models.Model):
    """What an import altered in a game that was already there, so that it can be undone."""

    made_by = models.ForeignKey(Import, models.CASCADE, related_name="changes")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    before = models.JSONField()
    after = models.JSONField()


class Rulebooks(models.QuerySet["Rulebook"]):
    def failed(self) -> "Rulebooks":
        return self.filter(state=Rulebook.State.FAILED)

    def waiting(self) -> "Rulebooks":
        return self.filter(state=Rulebook.State.WAITING)

    def lacking_ocr(self) -> "Rulebooks":
        return self.filter(state=Rulebook.State.NEEDS_OCR)

    def readable(self) -> "Rulebooks":
        return self.exclude(state=Rulebook.State.FAILED)

    def in_review(self) -> "Rulebooks":
        """Read, and waiting for a host to name their game."""
        return self.readable().filter(game=None).exclude(state=Rulebook.State.WAITING)


class Rulebook(models.Model):
    class Kind(models.TextChoices):
        PDF = "pdf"
        PHOTO = "photo"
        TEXT = "text"

    class State(models.TextChoices):
        WAITING = "waiting"
        READ = "read"
        NEEDS_OCR = "needs_ocr"
        FAILED = "failed"

    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="rulebooks")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    kind = models.CharField(max_length=5, choices=Kind)
    checksum = models.CharField(max_length=64, unique=True)
    path = models.TextField()  # as it was handed over, with its folders
    size = models.PositiveBigIntegerField()
    page_count = models.PositiveIntegerField(default=0)
    pages_read = models.PositiveIntegerField(default=0)
    claimed_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    problem = models.CharField(max_length=20, blank=True)  # a code of `reasons`
    embedded_title = models.TextField(blank=True)
    title = models.TextField(blank=True)
    facts = models.JSONField(default=dict)  # by group: the values, their page and their words
    added_by = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="rulebooks")

    objects = Rulebooks.as_manager()

    class Meta:
        ordering = ["path", "id"]

    def __str__(self) -> str:
        return self.title or self.name

    def get_absolute_url(self) -> str:
        return reverse("catalogue:rulebook", args=[self.pk])

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class Page(models.Model):
    # A page's id holds its rulebook's, so a search can filter thousands of pages with no join.
    STRIDE = 1000

    id = models.BigIntegerField(primary_key=True)
    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="pages")
    number = models.PositiveIntegerField()
    width = models.PositiveIntegerField(default=0)  # of its picture, once upright
    height = models.PositiveIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(default=0)  # degrees clockwise to stand it upright
    by_ocr = models.BooleanField(default=False)
    lacks_ocr = models.BooleanField(default=False)
    is_advert = models.BooleanField(default=False)
    headline = models.TextField(blank=True)  # what is set in the largest type
    text = models.TextField(blank=True)
    words = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]


class Word(models.Model):
    """Every word ever indexed, to complete a search or mend its spelling."""

    text = models.CharField(max_length=words.LONGEST)
    named = models.BooleanField()  # in a title or a name, as opposed to a rulebook
    head = models.CharField(max_length=3)
    length = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["named", "length", "text"], name="catalogue_one_word")
        ]
        indexes = [models.Index(fields=["head", "length", "named", "text"], name="catalogue_head")]

    @classmethod
    def of(cls, texts: set[str], *, named: bool) -> list["Word"]:
        return [
            cls(text=text, named=named, head=text[:3], length=len(text))
            for text in sorted(texts)
            if len(text) >= 3 and text.isalpha()
        ]

    @classmethod
    def learn(cls, texts: set[str], *, named: bool) -> None:
        Word.objects.bulk_create(cls.of(texts, named=named), ignore_conflicts=True)


class CatalogueRevision(models.Model):
    """One row, counted up by every change to the games: see `revisions`."""

    number = models.PositiveBigIntegerField(default=0)

    class Meta:
        db_table = "catalogue_edition"  # as first released
