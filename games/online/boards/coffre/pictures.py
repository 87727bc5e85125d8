"""Gems and objects as the page shows them: a picture, and a name for those who listen."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString

from escale.core.art import art
from games.online.board import in_language
from games.rules.coffre.components import Components

GEMS_OF_SHAPES = {  # each drawing, with its own colour
    "heart": ("gem-red", "#e23148"),
    "round": ("gem-blue", "#2b7fe6"),
    "square": ("gem-green", "#22a559"),
    "triangle": ("gem-yellow", "#f9bd16"),
    "diamond": ("gem-purple", "#9a4fe0"),
}


@dataclass(frozen=True, eq=False)  # quick to hash, as a part of a fragment's key
class Picture:
    key: str
    markup: SafeString
    name: str


@lru_cache(maxsize=256)
def _gem(key: str, shape: str, tint: str, name: str) -> Picture:
    drawing, own_tint = GEMS_OF_SHAPES[shape]
    return Picture(key, art(drawing, tint="" if tint == own_tint else tint), name)


@lru_cache(maxsize=256)
def _object(key: str, emoji: str, name: str) -> Picture:
    return Picture(key, art(key, emoji=emoji), name)


def gems(components: Components, language: str) -> dict[str, Picture]:
    return {
        colour.key: _gem(colour.key, colour.shape, colour.tint, in_language(colour.name, language))
        for colour in components.colours
    }


def objects(components: Components, language: str) -> dict[str, Picture]:
    return {
        thing.key: _object(thing.key, thing.emoji, in_language(thing.name, language))
        for thing in components.objects
    }
