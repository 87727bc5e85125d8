"""What a seat or a watcher sees of Le Coffre: everything but the face-down cards."""

from dataclasses import dataclass

from games.rules.coffre.actions import Action, Buy, EndTurn, Shake, Swap
from games.rules.coffre.components import DRAWER, Card, Components, Gems
from games.rules.coffre.state import Happening, Phase, Player, State


@dataclass(frozen=True, slots=True)
class Offer:
    """A showing card, as it stands for the viewer; for a watcher, for whoever is playing."""

    place: int
    card: Card
    held: bool  # the object is already on the grid
    missing: Gems
    may_buy: bool  # by the viewer, now

    @property
    def price(self) -> list[tuple[str, bool]]:
        """Each diamond of the cost, and whether the player has it."""
        cost = self.card.cost
        return [(gem, cost[n:].count(gem) > self.missing.count(gem)) for n, gem in enumerate(cost)]


@dataclass(frozen=True, slots=True)
class PlayerView:
    seat: int
    gems: Gems
    purse: dict[str, int]  # the same diamonds counted, with every colour
    grid: dict[str, Card | None]  # a square for every object


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    components: Components
    phase: Phase
    turn: int
    players: tuple[PlayerView, ...]
    row: tuple[Offer | None, ...]  # a gap is a card bought this turn
    chest: int
    face_down: int
    drawer: Gems
    may_shake: bool
    may_swap: bool
    may_end_turn: bool
    suggest_swap: bool
    winner: int | None
    happenings: tuple[Happening, ...]

    @property
    def me(self) -> PlayerView | None:
        return None if self.seat is None else self.players[self.seat]

    @property
    def offers(self) -> list[Offer]:
        return [offer for offer in self.row if offer]

    @property
    def actions(self) -> list[Action]:
        """All that the viewer may do now."""
        actions: list[Action] = [Shake()] if self.may_shake else []
        actions += [Buy(offer.card.id) for offer in self.offers if offer.may_buy]
        if self.may_swap:
            colours = dict.fromkeys(self.players[self.turn].gems)
            actions += [Swap(offer.card.id, colour) for offer in self.offers for colour in colours]
        return [*actions, EndTurn()] if self.may_end_turn else actions


def view(state: State, seat: int | None) -> View:
    over = state.phase is Phase.OVER
    playing = seat == state.turn and not over and not state.awaits_chance
    shaken = playing and state.phase is not Phase.TO_SHAKE
    player = state.players[state.turn if seat is None else seat]
    may_swap = playing and state.phase is not Phase.BOUGHT and bool(player.gems)
    return View(
        seat=seat,
        components=state.components,
        phase=state.phase,
        turn=state.turn,
        players=tuple(_player(state.components, n, p) for n, p in enumerate(state.players)),
        row=tuple(
            _offer(player, place, card, shaken) if card else None
            for place, card in enumerate(state.row)
        ),
        chest=len(state.chest),
        face_down=len(state.face_down),
        drawer=state.drawer,
        may_shake=playing and not shaken,
        may_swap=may_swap,
        may_end_turn=shaken,
        suggest_swap=may_swap and shaken and _waiting_is_vain(state, player),
        winner=state.turn if over else None,
        happenings=state.happenings,
    )


def _player(components: Components, seat: int, player: Player) -> PlayerView:
    cards = {card.object: card for card in player.cards}
    return PlayerView(
        seat,
        player.gems,
        purse={colour.key: player.gems.count(colour.key) for colour in components.colours},
        grid={thing.key: cards.get(thing.key) for thing in components.objects},
    )


def _offer(player: Player, place: int, card: Card, shaken: bool) -> Offer:
    held, missing = player.holds(card.object), player.lacks(card.cost)
    return Offer(place, card, held, missing, may_buy=shaken and not held and not missing)


def _waiting_is_vain(state: State, player: Player) -> bool:
    """Nothing can be bought, and the chest runs dry or the row has no object still wanted."""
    if any(map(player.can_buy, state.showing)):
        return False
    return len(state.chest) < DRAWER or all(player.holds(card.object) for card in state.showing)
