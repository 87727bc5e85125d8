"""A rulebook's title. No one clue is sure, so its name, metadata, type and wording all vote."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from games.catalogue import words

SURE = 4
# A short code is padded to five characters: `duel__rg.pdf`.
CODED_NAME = re.compile(r"([a-z0-9][a-z0-9_]{4}|[a-z0-9]{3,8})_rg(?:\W.*|_.*|\d)?", re.IGNORECASE)
CAPITALISED = r"[A-ZÀ-ÖŒ][\w-]*"
LINKS = r"(?:de la|de|des|du|aux?|à|et|en|of|the|&) |[dl]['’]"
NAME = rf"(?:L['’])?{CAPITALISED}(?: (?:(?:{LINKS})?{CAPITALISED}|\d{{1,4}}\b)){{0,5}}"
SAYINGS = {
    rf"({NAME})[™®»\"” ]* (?:est un|is an?) (?:\w+ )?(?:jeu|game)\b": 4,
    rf"(?i:r[èe]gles?(?: d[ue] jeu)?(?: :| de| du| d['’])?) ?[«\"“]? ?({NAME})": 2,
    rf"({NAME})[™® ]* (?:est une marque|is a (?:registered )?trademark)": 1,
    rf"(?i:bienvenu\w* (?:à|au|dans|sur)|partie de|jouer à) [«\"“]? ?({NAME})": 2,
}
ABOUT_RULES = re.compile(
    r"(?:\b(?:la|les) )?\b(?:livret de )?(?:r[èe]gles?|rules?|rulebook"
    r"|notice)\b(?: d[ue] jeu)?(?: (?:de |du |d['’]))?"
    r"|\b(?:fr|vf|v\d+|rg|web|bd|ld|hd|final|scan|compressed|copie|copy|recto|verso|(?:page"
    r"|p) ?\d+)\b"
    r"|\([^)]*\)|\S+\.(?:com|fr|net|org)\b|^microsoft word",
    re.IGNORECASE,
)
NOT_A_TITLE = re.compile(
    r"(?:(?:le|la|les|l) )?(?:(?:but|contenu|materiel|preparation|mise en place|deroulement"
    r"|objectif|principe"
    r"|introduction|presentation|sommaire|resume|variante|exemple|attention|age|duree|nombre de"
    r"|joueurs?|fin d"
    r"|comment jouer|cartes?|pions?|tuiles?|phase|un jeu|contents?|setup|components)\b.*"
    r"|(?:img|dscn?|pxl|image|photo|doc|document|numerisation|fichier|file|untitled|sans titre"
    r"|jeux?|jeu de societe"
    r"|pdf|layout|mise en page|maquette|livret|texte?|nouveau document|francais|escale a jeux|ce"
    r"|cette|il|c)[\d ]*"
    r"|[\d ]*|[0-9a-f ]{16,}|.*\b(?:indd|qxd|qxp|docx?|odt|cdr|pdf)|.*\d joueurs.*|.?.?)"
)


@dataclass(frozen=True)
class Naming:
    code: str  # from a name such as `verg1_rg.pdf`
    titles: list[str]  # the likeliest first
    is_sure: bool
    folder: str  # may be the title, when the file's own name says nothing


def code_in(path: str) -> str:
    found = CODED_NAME.fullmatch(PurePosixPath(path).stem)
    return found[1].lower() if found else ""


def name(path: str, embedded: str, headline: str, pages: list[str]) -> Naming:
    text = Text(re.sub(r"[*_]{1,3}", "", "\n".join(pages))[:60_000])
    code = code_in(path)
    votes: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for clue, weight in dict.fromkeys(_clues(path, embedded, headline, text.text)):
        title = _trimmed(clue)
        if _may_be_title(title):
            title = text.spell(title)
            key = words.title_key(title)
            if key not in spellings or (_has_article(title) and _takes_article(spellings[key])):
                spellings[key] = title
            votes[key] += weight
    for key, title in spellings.items():
        votes[key] += min(len(text.places(key)), 3) - 1 if text.places(key) else 0
        votes[key] += _resemblance(code, title)
    ranked = votes.most_common(3)
    titles = [spellings[key] for key, score in ranked if score >= min(SURE, ranked[0][1])]
    return Naming(code, titles, bool(ranked) and ranked[0][1] >= SURE, _folder(path))


def _folder(path: str) -> str:
    """The Azul of `Azul/IMG_0042.jpg`."""
    file = PurePosixPath(path)
    return "" if _may_be_title(_trimmed(_spaced(file.stem))) else _spaced(file.parent.name)


def _may_be_title(text: str) -> bool:
    is_short_phrase = len(text) <= 60 and bool(words.meaningful(text))
    return is_short_phrase and not NOT_A_TITLE.fullmatch(" ".join(words.split(text)))


def _clues(path: str, embedded: str, headline: str, text: str) -> Iterator[tuple[str, int]]:
    code = code_in(path).replace("_", " ")
    yield (code, 1) if code else (_spaced(PurePosixPath(path).stem), SURE)
    yield _folder(path), 3
    yield embedded.replace("_", " "), 4
    yield headline, 3
    for heading in re.findall(r"(?m)^# (.+)", text)[:1]:
        yield heading, 1 if heading.rstrip().endswith(("?", "!")) else 4
    for line in text.strip().split("\n")[:1]:
        yield line.lstrip("# "), 3 if line.isupper() and "?" not in line else 2
    for line in re.findall(r"(?im)^[# ]*(.{3,40})\n+[# ]*r[èe]gles? d[ue] jeu$", text[:600])[:1]:
        yield line, 2
    for saying, weight in SAYINGS.items():
        yield from ((found, weight) for found in re.findall(saying, text)[:3])
    recurring = Counter(re.findall(rf"(?<=[a-zé,] )({NAME})", text))
    yield from ((found, 0) for found, times in recurring.most_common(30) if times > 1)


def _spaced(stem: str) -> str:
    # A short number at the end counts a rulebook's photos; "sherlock13" keeps its own.
    stem = re.sub(r"[_-]0?\d$", "", stem)
    return re.sub(r"[_.]+|(?<=[a-z])(?=[A-Z])|(?<=[a-z]{3})(?=\d)|(?<=\w)-(?=\w)", " ", stem)


def _trimmed(clue: str) -> str:
    bare = words.one_line(ABOUT_RULES.sub(" ", clue[:300]).replace("™", "").replace("®", ""))
    return bare.strip(' -–—:,.«»"“”#')


def _resemblance(code: str, title: str) -> int:
    """The house makes a code from its title's letters: `ilein`, `verg1`."""
    letters, key = code.rstrip("0123456789_"), words.title_key(title)
    if len(letters) < 3 or key == code.rstrip("_") or not key.startswith(letters[0]):
        return 0
    return 4 if key.startswith(letters) else 2 if re.match(".*".join(letters), key) else 0


class Text:
    """A rulebook's words, to find how it writes a title that a file name has flattened."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(words.WORD.finditer(text))
        self.folded = [words.fold(token[0]) for token in self.tokens]

    def places(self, key: str) -> list[tuple[int, int]]:
        found = []
        for first, word in enumerate(self.folded):
            if key.startswith(word):
                last, joined = first, word
                while joined != key and key.startswith(joined) and last + 1 < len(self.folded):
                    last += 1
                    joined += self.folded[last]
                if joined == key:
                    found.append((self.tokens[first].start(), self.tokens[last].end()))
        return found

    def spell(self, title: str) -> str:
        places = self.places(words.title_key(title))
        written = Counter(" ".join(self.text[start:end].split()) for start, end in places)
        proper = [form for form, _times in written.most_common() if not form[0].islower()]
        if not proper or _has_article(title):
            return _capitalised(title)
        mixed = [form for form in proper if not form.isupper()]
        is_typeset = not title.islower() and not title.isupper() and not mixed
        return self._lead(places) + (title if is_typeset else _capitalised((mixed or proper)[0]))

    def _lead(self, places: list[tuple[int, int]]) -> str:
        """What comes before, when the text shows it to be part of the title."""
        before = [
            self.text[max(start - 40, 0) : start].replace("\n", " ") for start, _end in places
        ]
        cover = re.sub(r"[\s—–]+", " ", self.text[: places[0][0]]).lstrip()
        if re.fullmatch(r"(?:L[AE]S? )?(?!R[ÈE]GLE|NOTICE)[A-ZÀ-Ö]+ (?:DE|DU|DES|AUX?) ", cover):
            return _capitalised(cover)
        longer = rf"\b(?:Le|La|Les) (?!R[èe]gle|Notice){CAPITALISED} (?:{LINKS})$"
        if fuller := [found[0] for lead in before if (found := re.search(longer, lead))]:
            return Counter(fuller).most_common(1)[0][0]
        found_articles = (
            re.search(r"\b(?:l['’]|(?:les?|la|au|du) )$", lead, re.I) for lead in before
        )
        articles = [found[0].lower() for found in found_articles if found]
        if _takes_article(self.text[slice(*places[0])]) and len(articles) > len(places) / 2:
            article = Counter(articles).most_common(1)[0][0].replace("’", "'")
            return "Le " if article in {"au ", "du "} else article.capitalize()
        return ""


def _has_article(title: str) -> bool:
    return words.split(title)[0] in words.ARTICLES


def _takes_article(title: str) -> bool:
    """Tour Noire and Club des Cinq own the article before them. Risk only borrows it."""
    parts = words.fold(title).split()
    return not _has_article(title) and (len(parts) == 2 or not words.STOP_WORDS.isdisjoint(parts))


def _capitalised(title: str) -> str:
    if not title.islower() and not title.isupper():
        return title

    def raised(word: re.Match[str]) -> str:
        return (
            word[0]
            if word.start() and words.fold(word[0]) in words.STOP_WORDS
            else word[0].capitalize()
        )

    return words.WORD.sub(raised, title.lower())
