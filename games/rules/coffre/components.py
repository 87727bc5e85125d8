"""What is in the box, read from its data and checked to make a playable game."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from games.rules import reading
from games.rules.protocol import Json, Malformed

SEATS = range(2, 5)
DIAMONDS = 30
CARDS = 24
OBJECTS = 4
PRICE = 3
DRAWER = 4  # the most that a shake gives
ROW = 3
PURCHASES_A_TURN = 2
SHAPES = ("heart", "round", "square", "triangle", "diamond")

Gems = tuple[str, ...]  # a colour's key for each diamond


class Problem(StrEnum):
    DIAMOND_COUNT = auto()  # found, expected
    DRAWER_NEVER_GIVES = auto()
    CARD_UNPAYABLE = auto()  # card (from 1), colour
    OBJECT_TOO_RARE = auto()  # object, least


@dataclass(frozen=True, slots=True)
class Colour:
    key: str
    shape: str
    count: int
    name: dict[str, str]  # by language
    tint: str = ""  # #rrggbb, in place of the colour that its shape is drawn in


@dataclass(frozen=True, slots=True)
class Object:
    key: str
    name: dict[str, str]
    emoji: str = ""  # in place of its drawing


@dataclass(frozen=True, slots=True)
class Card:
    id: int
    object: str
    cost: Gems


@dataclass(frozen=True, slots=True)
class Components:
    colours: tuple[Colour, ...]
    objects: tuple[Object, ...]
    cards: tuple[Card, ...]  # by id
    drawer: tuple[int, ...]  # the weights of 1, 2, 3 and 4 diamonds

    @property
    def diamonds(self) -> Gems:
        return tuple(colour.key for colour in self.colours for _ in range(colour.count))

    def sort(self, gems: Gems) -> Gems:
        return tuple(c.key for c in self.colours for _ in range(gems.count(c.key)))


def check_components(data: Json) -> Components:
    """The components, or `Malformed` at the first thing that would spoil a match."""
    box = reading.table(data, "components")
    colours = _colours(box.get("colours"))
    objects = _objects(box.get("objects"))
    cards = _cards(box.get("cards"), colours, objects)
    return Components(colours, objects, cards, _drawer(box.get("drawer")))


def _optional(row: Mapping[str, object], key: str, field: str) -> str:
    return reading.text(row[key], f"{field}.{key}", 8) if row.get(key) else ""


def _colours(data: object) -> tuple[Colour, ...]:
    colours = []
    for n, item in enumerate(reading.items(data, "colours", 1, len(SHAPES)), 1):
        row = reading.table(item, field := f"colours.{n}")
        colours.append(
            Colour(
                reading.text(row.get("key"), f"{field}.key", 20),
                reading.choice(row.get("shape"), f"{field}.shape", SHAPES),
                reading.number(row.get("count"), f"{field}.count", 1, DIAMONDS),
                reading.names(row.get("name"), f"{field}.name"),
                _optional(row, "tint", field),
            )
        )
    reading.distinct([colour.key for colour in colours], "colours")
    reading.distinct([colour.shape for colour in colours], "colours")
    if (found := sum(colour.count for colour in colours)) != DIAMONDS:
        sentence = "The chest holds {expected} diamonds, not {found}."
        raise Malformed(Problem.DIAMOND_COUNT, sentence, found=found, expected=DIAMONDS)
    return tuple(colours)


def _objects(data: object) -> tuple[Object, ...]:
    objects = []
    for n, item in enumerate(reading.items(data, "objects", OBJECTS, OBJECTS), 1):
        row = reading.table(item, field := f"objects.{n}")
        key = reading.text(row.get("key"), f"{field}.key", 20)
        name = reading.names(row.get("name"), f"{field}.name")
        objects.append(Object(key, name, _optional(row, "emoji", field)))
    reading.distinct([thing.key for thing in objects], "objects")
    return tuple(objects)


def _cards(
    data: object, colours: tuple[Colour, ...], objects: tuple[Object, ...]
) -> tuple[Card, ...]:
    supply = {colour.key: colour.count for colour in colours}
    object_keys = [thing.key for thing in objects]
    cards = []
    for n, item in enumerate(reading.items(data, "cards", CARDS, CARDS), 1):
        row = reading.table(item, field := f"cards.{n}")
        cost = tuple(
            reading.choice(gem, f"{field}.cost", supply)
            for gem in reading.items(row.get("cost"), f"{field}.cost", PRICE, PRICE)
        )
        for colour in cost:
            if cost.count(colour) > supply[colour]:
                sentence = "Card {card} costs more {colour} diamonds than there are."
                raise Malformed(Problem.CARD_UNPAYABLE, sentence, card=n, colour=colour)
        shown = reading.choice(row.get("object"), f"{field}.object", object_keys)
        cards.append(Card(n - 1, shown, cost))
    copies = Counter(card.object for card in cards)
    for key in object_keys:
        if copies[key] < SEATS[-1]:
            sentence = "{object} needs at least {least} cards, one for each player."
            raise Malformed(Problem.OBJECT_TOO_RARE, sentence, object=key, least=SEATS[-1])
    return tuple(cards)


def _drawer(data: object) -> tuple[int, ...]:
    weights = reading.items(data, "drawer", DRAWER, DRAWER)
    drawer = tuple(reading.number(weight, "drawer", 0, 100) for weight in weights)
    if not any(drawer):
        raise Malformed(Problem.DRAWER_NEVER_GIVES, "The drawer needs a weight above zero.")
    return drawer
