"""What can be done in Le Coffre, and the reasons for refusing it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import get_args

from games.rules.codec import Codec
from games.rules.coffre.components import Gems


@dataclass(frozen=True, slots=True)
class Shake:
    pass


@dataclass(frozen=True, slots=True)
class Buy:
    card: int


@dataclass(frozen=True, slots=True)
class Swap:
    card: int
    colour: str  # of the diamond paid


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


@dataclass(frozen=True, slots=True)
class Start:
    """Chance names the first player."""

    seat: int


@dataclass(frozen=True, slots=True)
class Drop:
    """Chance fills the drawer."""

    gems: Gems


@dataclass(frozen=True, slots=True)
class TurnUp:
    """Chance fills the row's first gap."""

    card: int


Action = Shake | Buy | Swap | EndTurn | Start | Drop | TurnUp

CODEC: Codec[Action] = Codec(get_args(Action))


class Refusal(StrEnum):
    GAME_OVER = auto()
    NOT_ALLOWED = auto()  # a seat playing chance, or chance drawing what it cannot
    NOT_YOUR_TURN = auto()
    ALREADY_SHAKEN = auto()
    SHAKE_FIRST = auto()
    CARD_GONE = auto()
    OBJECT_HELD = auto()  # object
    GEMS_MISSING = auto()  # missing
    NO_SWAP_AFTER_PURCHASE = auto()
