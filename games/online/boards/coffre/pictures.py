"""Gems and objects as the page shows them: a picture, and a name for those who listen."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from escale.templatetags.art import art
from games.online.board import in_language
from games.rules.coffre.components import Colour, Components

GEMS_OF_SHAPES = {  # each drawing, with its own colour
    "heart": ("gem-red", "#e23148"),
    "round": ("gem-blue", "#2b7fe6"),
    "square": ("gem-green", "#22a559"),
    "triangle": ("gem-yellow", "#f9bd16"),
    "diamond": ("gem-purple", "#9a4fe0"),
}


@dataclass(frozen=True)
class Picture:
    key: str
    markup: SafeString
    name: str


def _gem(colour: Colour) -> SafeString:
    drawing, own_tint = GEMS_OF_SHAPES[colour.shape]
    return art(drawing, tint="" if colour.tint == own_tint else colour.tint)


def gems(components: Components) -> dict[str, Picture]:
    return {c.key: Picture(c.key, _gem(c), in_language(c.name)) for c in components.colours}


def objects(components: Components) -> dict[str, Picture]:
    return {
        thing.key: Picture(thing.key, art(thing.key, emoji=thing.emoji), in_language(thing.name))
        for thing in components.objects
    }
