"""Changing a card of the phrase: by a STOP (D9), or in the variant (D12).

Either settles the shouts before it: no late tile or shout reopens a card that it found closed.
"""

from dataclasses import replace

from games.rules.diamino import shouts, table
from games.rules.diamino.actions import Refusal
from games.rules.diamino.components import STOP
from games.rules.diamino.state import Card, Kind, Phase, State
from games.rules.protocol import Illegal
from games.rules.tuples import put


def stop(state: State, seat: int, at: int) -> State:
    if (tile := state.seats[seat].find(STOP)) is None:
        raise Illegal(Refusal.NO_STOP)
    if state.phase is Phase.SHOUT:
        state = shouts.close_unshouted(state, at)
    state = table.take(state, seat, tile, spent_stops=state.seats[seat].spent_stops + 1)
    state = table.enter(state, Phase.FROZEN, at, stopper=seat, redrawer=None, call=None)
    return table.tell(state, at, Kind.STOPPED, seat, tile=tile)


def pick(state: State, seat: int, card: Card, at: int) -> State:
    if seat != state.stopper:
        raise Illegal(Refusal.NOT_PICKING)
    if card not in state.pickable:
        raise Illegal(Refusal.CARD_NOT_PICKABLE)
    return _pick(state, card, at)


def pick_by_default(state: State, at: int) -> State:
    """The current card; the last one if the STOP closed the whole phrase."""
    return _pick(state, state.current or state.cards[-1], at)


def redraw(state: State, seat: int, card: Card, at: int) -> State:
    if seat != state.redrawer:
        raise Illegal(Refusal.NO_REDRAW)
    if card.pile in state.redrawn:
        raise Illegal(Refusal.ALREADY_REDRAWN)
    state = replace(state, redrawer=None, redrawn=(*state.redrawn, card.pile), call=None)
    return table.tell(_rewrite(state, card, at), at, Kind.REDREW, seat, pile=card.pile)


def _pick(state: State, card: Card, at: int) -> State:
    state = table.tell(state, at, Kind.PICKED, state.stopper, pile=card.pile)
    return _rewrite(replace(state, stopper=None), card, at)


def _rewrite(state: State, card: Card, at: int) -> State:
    """A finished card's successor is raced at once; any other keeps its turn in the agenda."""
    state = table.discard(table.send_home(state, card.pile), card)
    state, successor = table.turn_card(state, card.pile)
    agenda = state.agenda if card.pile in state.agenda else (card.pile, *state.agenda)
    state = replace(state, cards=put(state.cards, card.pile, successor), agenda=agenda)
    return table.resume(state, at)
