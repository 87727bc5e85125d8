"""Le Coffre, for the conformance suite."""

from collections import Counter
from dataclasses import replace

from games.rules.coffre.actions import Buy, Drop, EndTurn, Shake, Start, Swap, TurnUp

OPTIONS = [{"first": 1}, {}]


def census(state):
    pieces = Counter(state.chest)
    cards = [*state.face_down, *state.row, state.swapped]
    for player in state.players:
        pieces.update(player.gems)
        cards += player.cards
    return pieces + Counter(card.id for card in cards if card)


def redeal(state, random):
    return replace(state, face_down=tuple(random.sample(state.face_down, len(state.face_down))))


def candidates(state):
    yield from (Shake(), EndTurn(), Start(0), Drop(state.chest[:2]), TurnUp(state.face_down[0].id))
    for card in (*state.showing, state.face_down[0]):
        yield Buy(card.id)
        for colour in (*(colour.key for colour in state.components.colours), "pink"):
            yield Swap(card.id, colour)
