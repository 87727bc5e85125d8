"""Gems and objects as the page shows them: a picture, and a name for those who listen."""

from dataclasses import dataclass

from games.online.board import in_language
from games.rules.coffre.components import Components

GEM_OF_SHAPE = {
    "heart": "gem-red",
    "round": "gem-blue",
    "square": "gem-green",
    "triangle": "gem-yellow",
    "diamond": "gem-purple",
}
DRAWN_OBJECTS = ("shoe", "hat", "bag", "crown")


@dataclass(frozen=True)
class Picture:
    key: str
    art: str
    name: str


def gems(components: Components) -> dict[str, Picture]:
    return {
        colour.key: Picture(colour.key, GEM_OF_SHAPE[colour.shape], in_language(colour.name))
        for colour in components.colours
    }


def objects(components: Components) -> dict[str, Picture]:
    return {
        thing.key: Picture(thing.key, art, in_language(thing.name))
        for thing, art in zip(components.objects, DRAWN_OBJECTS, strict=True)
    }
