"""A Coffre player, slow enough for a child to follow.

EASY often overlooks a purchase and swaps only when the page would suggest it. MEDIUM seldom does,
and clears away objects that it holds. HARD misses nothing and counts the cards.
"""

from random import Random

from games.rules.coffre.actions import Action, Buy, EndTurn, Shake, Swap
from games.rules.coffre.components import PRICE, Card
from games.rules.coffre.state import Player
from games.rules.coffre.view import Offer, View
from games.rules.protocol import Due, Level

PACE = (900, 1300)  # milliseconds an action
OVERLOOKS = {Level.EASY: 0.4, Level.MEDIUM: 0.15, Level.HARD: 0}  # odds of missing a purchase
WORTH_A_DIAMOND = 0.12  # the odds of a buyable card at which HARD swaps


def plan(view: View, now: int, level: Level, random: Random) -> Due[Action] | None:
    if not (view.may_shake or view.may_end_turn):
        return None
    return Due(now + random.randint(*PACE), _choose(view, level, random))


def keeps(view: View, plan: Due[Action]) -> bool:
    return plan.action in view.actions


def _choose(view: View, level: Level, random: Random) -> Action:
    if view.may_shake:
        return Shake()
    mine = view.players[view.turn]
    me = Player(mine.gems, tuple(card for card in mine.grid.values() if card))
    if buyable := [offer.card for offer in view.offers if offer.may_buy]:
        if random.random() < OVERLOOKS[level]:
            return EndTurn()
        return Buy(max(buyable, key=lambda card: sum(map(me.gems.count, card.cost))).id)
    if view.may_swap:
        worst = max(view.offers, key=_uselessness)
        spare = max(me.gems, key=me.gems.count)
        if _swaps(view, me, worst, spare, level):
            return Swap(worst.card.id, spare)
    return EndTurn()


def _uselessness(offer: Offer) -> tuple[bool, int]:
    return offer.held, len(offer.missing)


def _swaps(view: View, me: Player, worst: Offer, spare: str, level: Level) -> bool:
    # Keeping a card's price in hand lets a bot save up. With the chest empty it must give anyway.
    if len(me.gems) <= PRICE:
        return view.chest == 0
    if view.suggest_swap or level is Level.EASY:
        return view.suggest_swap
    if level is Level.MEDIUM:
        return worst.held and me.gems.count(spare) > 1
    face_down = _face_down(view)
    buyable = [card for card in face_down if me.can_buy(card) and not me.lacks((*card.cost, spare))]
    return len(buyable) >= WORTH_A_DIAMOND * len(face_down)


def _face_down(view: View) -> list[Card]:
    """Whatever is neither showing nor on a grid."""
    seen = {offer.card.id for offer in view.offers}
    seen |= {card.id for player in view.players for card in player.grid.values() if card}
    return [card for card in view.components.cards if card.id not in seen]
