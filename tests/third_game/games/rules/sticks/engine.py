from dataclasses import dataclass, replace

from games.rules import reading
from games.rules.codec import Codec
from games.rules.protocol import Illegal, Outcome
from games.rules.tuples import put

REFUSALS = ("not_allowed",)


@dataclass(frozen=True)
class Take:
    count: int


@dataclass(frozen=True)
class Fill:
    """Chance puts some of the box's sticks in the bag."""

    count: int


@dataclass(frozen=True)
class State:
    hands: tuple[int, ...]
    box: int
    bag: int | None = None
    turn: int = 0


@dataclass(frozen=True)
class View:
    hands: tuple[int, ...]
    may_take: bool


CODEC = Codec([Take, Fill])
parse, dump = CODEC.parse, CODEC.dump


def check_components(components):
    return reading.number(components.get("sticks"), "sticks", 60, 99)


def set_up(setup):
    reading.number(setup.version, "version", 1, 1)
    seats = reading.number(setup.seats, "seats", 2, 3)
    return State((0,) * seats, check_components(setup.components))


def apply(state, move):
    match move.action:
        case Fill(count) if move.seat is None and state.bag is None and 0 < count <= state.box:
            return replace(state, bag=count, box=state.box - count)
        case Take(count) if move.action in legal(state, move.seat, move.at):
            taken = min(count, state.bag)
            hands = put(state.hands, state.turn, state.hands[state.turn] + taken)
            turn = (state.turn + (taken < state.bag)) % len(hands)
            return replace(state, hands=hands, bag=state.bag - taken, turn=turn)
    raise Illegal("not_allowed")


def legal(state, seat, at):
    return [Take(1), Take(2)] if view(state, seat).may_take else []


def view(state, seat):
    return View(state.hands, may_take=bool(state.bag) and seat == state.turn)


def draw(state, random):
    return Fill(random.randint(state.box - 20, state.box - 5)) if state.bag is None else None


def deadline(state):
    return None


def outcome(state):
    scores = tuple(int(seat == state.turn) for seat in range(len(state.hands)))
    return Outcome((state.turn,), scores, "last_stick") if state.bag == 0 else None
