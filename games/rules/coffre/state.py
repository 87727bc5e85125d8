"""The table at one moment of Le Coffre."""

from dataclasses import dataclass
from enum import StrEnum, auto

from games.rules.coffre.components import OBJECTS, Card, Components, Gems
from games.rules.tuples import without


class Phase(StrEnum):
    STARTING = auto()  # chance has yet to name the first player
    TO_SHAKE = auto()
    SHAKING = auto()  # chance has yet to fill the drawer
    SHAKEN = auto()
    BOUGHT = auto()  # one card is bought, and a second could be
    OVER = auto()


class Kind(StrEnum):
    STARTED = auto()
    SHOOK = auto()  # gems
    BOUGHT = auto()  # card, place, gems
    SWAPPED = auto()  # card, place, gems
    TURNED_UP = auto()  # card, place; no seat
    TURN_BEGAN = auto()
    WON = auto()


@dataclass(frozen=True, slots=True)
class Happening:
    """Something that everyone saw. Numbers rise by one through the match."""

    number: int
    kind: Kind
    seat: int | None
    card: Card | None = None
    place: int | None = None  # in the row
    gems: Gems = ()


@dataclass(frozen=True, slots=True)
class Player:
    gems: Gems = ()
    cards: tuple[Card, ...] = ()

    @property
    def has_won(self) -> bool:
        return len(self.cards) == OBJECTS

    def holds(self, object: str) -> bool:
        return any(card.object == object for card in self.cards)

    def lacks(self, cost: Gems) -> Gems:
        for gem in self.gems:
            if gem in cost:
                cost = without(cost, gem)
        return cost

    def can_buy(self, card: Card) -> bool:
        return not self.holds(card.object) and not self.lacks(card.cost)


@dataclass(frozen=True, slots=True)
class State:
    components: Components
    players: tuple[Player, ...]
    chest: Gems
    face_down: tuple[Card, ...]  # in no order that matters: each card turned up is a draw
    row: tuple[Card | None, ...]
    phase: Phase
    turn: int
    swapped: Card | None = None  # set aside until its successor is drawn
    drawer: Gems = ()  # what the last shake gave
    happenings: tuple[Happening, ...] = ()
    version: int = 1  # of the rules

    @property
    def player(self) -> Player:
        return self.players[self.turn]

    @property
    def showing(self) -> tuple[Card, ...]:
        return tuple(card for card in self.row if card)

    @property
    def needs_card(self) -> bool:
        """The row is refilled after a swap, and after a turn's purchases but not between them."""
        return self.phase in (Phase.TO_SHAKE, Phase.SHAKEN) and not all(self.row)

    @property
    def awaits_chance(self) -> bool:
        return self.phase in (Phase.STARTING, Phase.SHAKING) or self.needs_card
