"""The indexed words that a typed one may stand for: finished, or with its typo mended."""

from collections.abc import Iterable

from django.db.models import Q
from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.catalogue import words
from games.catalogue.models import Word
from games.catalogue.search.terms import Term, begun, whole

MOST_GUESSES = 6


def in_rulebooks(typed: list[str]) -> list[Term]:
    """Whole words, since a prefix is slow on so much text. The last may be unfinished."""
    *finished, last = typed
    term = whole(last)
    if len(last) >= 4:
        longer = Word.objects.filter(head=last[:3], named=False, text__startswith=last)
        endings = list(longer.order_by("length").values_list("text", flat=True)[:MOST_GUESSES])
        if not term.words.intersection(endings):
            term = Term(term.words.union(endings))
    return [*map(whole, finished), term]


def mended_names(typed: list[str]) -> list[Term] | None:
    """Terms for titles and people with typos mended, or None if there is nothing to mend."""
    # One slip spares the first letter or the last two.
    nearby = [
        _as_long_as(word) & (Q(text__startswith=word[0]) | Q(text__endswith=word[-2:]))
        for word in filter(_slips, typed)
    ]
    return _mend(map(begun, typed), typed, nearby, named=True)


def mended_text(typed: list[str]) -> list[Term] | None:
    """The same among rulebooks' words, which are so many that the first three letters must hold."""
    nearby = [_as_long_as(word) & Q(head=word[:3]) for word in filter(_slips, typed)]
    return _mend(map(whole, typed), typed, nearby, named=False)


def _slips(word: str) -> int:
    return 0 if len(word) < 4 or not word.isalpha() else 1 if len(word) < 8 else 2


def _as_long_as(word: str) -> Q:
    return Q(length__in=range(len(word) - _slips(word), len(word) + _slips(word) + 1))


def _mend(
    terms: Iterable[Term], typed: list[str], nearby: list[Q], *, named: bool
) -> list[Term] | None:
    if not nearby:
        return None
    found = Word.objects.filter(Q(*nearby, _connector=Q.OR), named__in=[named])
    known = list(found.values_list("text", flat=True))
    guesses = [_nearest(word, known) for word in typed]
    if not any(guesses):
        return None
    return [Term(term.words | more, term.prefix) for term, more in zip(terms, guesses, strict=True)]


def _nearest(word: str, known: list[str]) -> set[str]:
    near = process.extract(
        word, known, scorer=OSA.distance, score_cutoff=_slips(word), limit=MOST_GUESSES + 1
    )
    others = [(text, slips) for text, slips, _index in near if text not in words.forms(word)]
    return {text for text, slips in others if slips == others[0][1]}
