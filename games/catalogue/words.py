"""Words as search and matching see them: no case, accent, ligature or apostrophe."""

import re
import unicodedata

LIGATURES = {"œ": "oe", "æ": "ae", "ß": "ss"}
STROKES = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "ʼ": " ", "™": " ", "º": " "}
ARTICLES = frozenset({"le", "la", "les", "l", "the"})
STOP_WORDS = ARTICLES | frozenset(
    re.findall(
        r"\w+",
        "a au aux c ce ces d dans de des du elle en est et il ils j n ne ou par pas pour qu que "
        "qui s sa se ses si son sur un une vous y an and in is it of on to you",
    )
)
WORD = re.compile(r"[^\W_]+")
DICE = re.compile(r"\b(dés?)\b", re.IGNORECASE)  # once folded, they pass for "de" and "des"
LONGEST = 40


class _Letters(dict[int, str]):
    """A table for `str.translate` that keeps a text's length, filled as letters are met."""

    def __missing__(self, point: int) -> str:
        letter = chr(point).lower()[0]
        self[point] = STROKES.get(letter) or unicodedata.normalize("NFD", letter)[0]
        return self[point]


_LETTERS = _Letters()


def flatten(text: str) -> str:
    """Lower case without accents, letter for letter, so that offsets still point into `text`."""
    return text.translate(_LETTERS)


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = flatten(unicodedata.normalize("NFKC", text.replace("™", " ")))
    for ligature, letters in LIGATURES.items():
        text = text.replace(ligature, letters)
    return text


def split(text: str) -> list[str]:
    return [word[:LONGEST] for word in WORD.findall(fold(text))]


def meaningful(text: str) -> list[str]:
    return [
        word
        for part in DICE.split(text)
        for word in split(part)
        if word not in STOP_WORDS or DICE.fullmatch(part)
    ]


def sort_title(title: str) -> str:
    """Where a title stands in a list: "L'Île Interdite" is under I."""
    words = split(title)
    return " ".join(words[1:] if len(words) > 1 and words[0] in ARTICLES else words) or title


def title_key(title: str) -> str:
    """Equal for two spellings of one title, such as "Skip-Bo" and "SKIPBO"."""
    return sort_title(title.replace("&", " et ")).replace(" ", "")


def title_words(title: str) -> list[str]:
    """A title's words, then the ways to run them together: "lile", "skipbo", "mastermind"."""
    words = split(title)
    joined = ["".join(split(chunk)) for chunk in title.split()]
    if len(words) <= 4:
        joined.append(title_key(title))
    if len(words) == 3 and words[1] not in STOP_WORDS:
        joined.append(words[1] + words[2])
    return list(dict.fromkeys(word[:LONGEST] for word in words + joined if word))


def forms(word: str) -> set[str]:
    """A word in the singular and in the plural. Forms that do not exist match nothing."""
    if word == "de":
        return {"de", "des"}
    if len(word) < 3 or not word.isalpha():
        return {word}
    if word.endswith("aux"):
        return {word, word[:-1], word[:-2] + "l", word[:-2] + "il"}
    if word.endswith(("s", "ux")):
        return {word, word[:-1]}
    if word.endswith(("al", "ail")):
        return {word, word + "s", word[: word.rindex("a")] + "aux"}
    return {word, word + "s", word + "x"} if word.endswith("u") else {word, word + "s"}


def one_line(text: str) -> str:
    """Somebody's text with no line break, control character or stray space."""
    if not text.isprintable():
        text = "".join(
            " " if letter.isspace() else letter
            for letter in text
            if letter.isspace() or letter.isprintable() or letter == "\u200d"
        )
    return unicodedata.normalize("NFC", " ".join(text.split()))
