"""Show where a search matched in a page's text."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from games.catalogue import words
from games.catalogue.search.terms import Term

BEFORE, AFTER = 50, 110
MARKUP = re.compile(r"[*#|\\_]+|</?\w+>")


class Highlighter:
    def __init__(self, terms: Sequence[Term]) -> None:
        groups = ("|".join(map(_pattern, sorted(term.words))) for term in terms)
        either = "|".join(f"({group})" for group in groups) or "(?!)"
        self.pattern = re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])")

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        for match in self.pattern.finditer(words.flatten(text)):
            if words.meaningful(text[match.start() : match.end()]):  # "dés", and not every "des"
                yield match

    def mark(self, text: str) -> SafeString:
        """`text` as HTML, with every match in a <mark>."""
        pieces, done = [], 0
        for match in self.matches(text):
            start, end = match.span()
            pieces.append(format_html("{}<mark>{}</mark>", text[done:start], text[start:end]))
            done = end
        return mark_safe("".join(pieces) + escape(text[done:]))

    def passage(self, text: str) -> tuple[int, int]:
        """The match near which the most terms meet: its rank among the matches, and its offset."""
        found = [(match.start(), match.lastindex) for match in islice(self.matches(text), 30)]

        def merit(rank: int) -> tuple[int, int]:
            place, term = found[rank]
            near = {other for at, other in found if place <= at < place + AFTER}
            return len(near), term or 0  # in "risk renfort", the last word is the question

        best = max(range(len(found)), key=merit, default=0)
        return best, found[best][0] if found else 0

    def extract(self, text: str) -> SafeString:
        """A line or two around the passage."""
        _rank, centre = self.passage(text)
        start, end = max(centre - BEFORE, 0), centre + AFTER
        shown = MARKUP.sub("", text[start:end]).split()
        if start and len(shown) > 2:
            shown[0] = "…"
        if end < len(text) and len(shown) > 2:
            shown[-1] = "…"
        return self.mark(" ".join(shown))


def _pattern(word: str) -> str:
    for ligature, letters in words.LIGATURES.items():
        word = word.replace(letters, f"(?:{letters}|{ligature})")
    return word
