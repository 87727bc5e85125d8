"""Codes that are read aloud across a room."""

import secrets

# No look-alikes (0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels, so that no code is a word.
ALPHABET = "CDFHJKMNPQRTVWX23456789"
LENGTH = 5
WATCH_LENGTH = 6  # another length, so that the two kinds of code never collide
STAY_LENGTH = 8  # it opens every table of a stay, and for days


def draw(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def tidy(typed: str) -> str:
    """A code as typed: in any case, with spaces or dashes, a look-alike taken for its digit."""
    kept = "".join(letter for letter in typed.upper() if letter.isascii() and letter.isalnum())
    return kept.translate(str.maketrans("ZSGBU", "2568V"))
