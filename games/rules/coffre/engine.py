"""The rules of Le Coffre aux Diamants. C1 to C8 are the rulings of docs/rules.md."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from games.rules import reading
from games.rules.coffre.actions import (
    CODEC,
    Action,
    Buy,
    Drop,
    EndTurn,
    Refusal,
    Shake,
    Start,
    Swap,
    TurnUp,
)
from games.rules.coffre.components import (
    DRAWER,
    PURCHASES_A_TURN,
    ROW,
    SEATS,
    Card,
    Gems,
    check_components,
)
from games.rules.coffre.state import Happening, Kind, Phase, Player, State
from games.rules.coffre.view import view as view
from games.rules.protocol import Due, Illegal, Move, Outcome, Setup
from games.rules.tuples import put, without

VERSION = 1
HAPPENINGS_KEPT = 8

parse = CODEC.parse
dump = CODEC.dump


def set_up(setup: Setup) -> State:
    """The option `first` is the youngest's seat; without it the start is drawn (C2)."""
    seats = reading.number(setup.seats, "seats", SEATS[0], SEATS[-1])
    components = check_components(setup.components)
    state = State(
        components,
        players=(Player(),) * seats,
        chest=components.diamonds,
        face_down=components.cards,
        row=(None,) * ROW,
        phase=Phase.STARTING,
        turn=0,
        version=reading.number(setup.version, "version", 1, VERSION),
    )
    first = reading.table(setup.options, "options").get("first")
    return state if first is None else _start(state, reading.number(first, "first", 0, seats - 1))


def apply(state: State, move: Move[Action]) -> State:
    if state.phase is Phase.OVER:
        raise Illegal(Refusal.GAME_OVER)
    if move.seat is None:
        return _chance(state, move.action)
    if move.seat != state.turn or state.awaits_chance:
        raise Illegal(Refusal.NOT_YOUR_TURN)
    match move.action:
        case Shake():
            return _shake(state)
        case Buy(card):
            return _buy(state, _showing(state, card))
        case Swap(card, colour):
            return _swap(state, _showing(state, card), colour)
        case EndTurn():
            return _end_turn(state)
    raise Illegal(Refusal.NOT_ALLOWED)


def legal(state: State, seat: int, at: int) -> list[Action]:
    return view(state, seat).actions


def draw(state: State, random: Random) -> Action | None:
    if state.phase is Phase.STARTING:
        return Start(random.randrange(len(state.players)))
    if state.phase is Phase.SHAKING:
        (count,) = random.choices(range(1, DRAWER + 1), state.components.drawer)
        return Drop(tuple(random.sample(state.chest, min(count, len(state.chest)))))
    if state.needs_card:
        return TurnUp(random.choice(state.face_down).id)
    return None


def deadline(state: State) -> Due[Action] | None:
    """Nobody hurries a four-year-old."""
    return None


def outcome(state: State) -> Outcome | None:
    if state.phase is not Phase.OVER:
        return None
    return Outcome((state.turn,), tuple(len(p.cards) for p in state.players), "four_objects")


# A turn


def _shake(state: State) -> State:
    if state.phase is not Phase.TO_SHAKE:
        raise Illegal(Refusal.ALREADY_SHAKEN)
    return replace(state, phase=Phase.SHAKING)


def _buy(state: State, card: Card) -> State:
    """C4 to C6, and C8."""
    if state.phase is Phase.TO_SHAKE:
        raise Illegal(Refusal.SHAKE_FIRST)
    if state.player.holds(card.object):
        raise Illegal(Refusal.OBJECT_HELD, object=card.object)
    state = _pay_and_take(state, card.cost, card, Kind.BOUGHT)
    buyer = replace(state.player, cards=(*state.player.cards, card))
    state = replace(state, players=put(state.players, state.turn, buyer), phase=Phase.BOUGHT)
    if buyer.has_won:
        return _tell(replace(state, phase=Phase.OVER), Kind.WON, state.turn)
    bought = ROW - len(state.showing)
    if bought < PURCHASES_A_TURN and any(map(buyer.can_buy, state.showing)):
        return state
    return _end_turn(state)


def _swap(state: State, card: Card, colour: str) -> State:
    """C7."""
    if state.phase is Phase.BOUGHT:
        raise Illegal(Refusal.NO_SWAP_AFTER_PURCHASE)
    return replace(_pay_and_take(state, (colour,), card, Kind.SWAPPED), swapped=card)


def _end_turn(state: State) -> State:
    if state.phase is Phase.TO_SHAKE:
        raise Illegal(Refusal.SHAKE_FIRST)
    turn = (state.turn + 1) % len(state.players)
    return _tell(replace(state, turn=turn, phase=Phase.TO_SHAKE), Kind.TURN_BEGAN, turn)


def _showing(state: State, card_id: int) -> Card:
    for card in state.showing:
        if card.id == card_id:
            return card
    raise Illegal(Refusal.CARD_GONE)


def _pay_and_take(state: State, price: Gems, card: Card, why: Kind) -> State:
    """The price goes into the chest and the card leaves the row."""
    if missing := state.player.lacks(price):
        raise Illegal(Refusal.GEMS_MISSING, missing=missing)
    payer = replace(state.player, gems=_less(state.player.gems, price))
    place = state.row.index(card)
    state = replace(
        state,
        players=put(state.players, state.turn, payer),
        chest=state.components.sort(state.chest + price),
        row=put(state.row, place, None),
    )
    return _tell(state, why, state.turn, card=card, place=place, gems=price)


# Chance


def _chance(state: State, action: Action) -> State:
    match action:
        case Start(seat) if state.phase is Phase.STARTING and 0 <= seat < len(state.players):
            return _start(state, seat)
        case Drop(gems) if state.phase is Phase.SHAKING and _could_drop(state.chest, gems):
            return _drop(state, gems)
        case TurnUp(card_id) if state.needs_card:
            for card in state.face_down:
                if card.id == card_id:
                    return _turn_up(state, card)
    raise Illegal(Refusal.NOT_ALLOWED)


def _start(state: State, seat: int) -> State:
    return _tell(replace(state, turn=seat, phase=Phase.TO_SHAKE), Kind.STARTED, seat)


def _could_drop(chest: Gems, gems: Gems) -> bool:
    return min(1, len(chest)) <= len(gems) <= DRAWER and Counter(gems) <= Counter(chest)


def _drop(state: State, gems: Gems) -> State:
    """C3."""
    player = replace(state.player, gems=state.components.sort(state.player.gems + gems))
    state = replace(
        state,
        players=put(state.players, state.turn, player),
        chest=_less(state.chest, gems),
        drawer=gems,
        phase=Phase.SHAKEN,
    )
    return _tell(state, Kind.SHOOK, state.turn, gems=gems)


def _turn_up(state: State, card: Card) -> State:
    place = state.row.index(None)
    face_down = without(state.face_down, card) + ((state.swapped,) if state.swapped else ())
    state = replace(state, row=put(state.row, place, card), face_down=face_down, swapped=None)
    return _tell(state, Kind.TURNED_UP, None, card=card, place=place)


def _less(gems: Gems, taken: Gems) -> Gems:
    for gem in taken:
        gems = without(gems, gem)
    return gems


def _tell(state: State, kind: Kind, seat: int | None, **details: Any) -> State:
    number = state.happenings[-1].number + 1 if state.happenings else 1
    happenings = (*state.happenings, Happening(number, kind, seat, **details))
    return replace(state, happenings=happenings[-HAPPENINGS_KEPT:])
