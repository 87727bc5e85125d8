"""A Coffre view as pictures: the row of cards, the chest, and each player's gems and grid."""

from collections.abc import Hashable

from games.online.board import Stage, fragment
from games.online.boards.coffre import pictures, sentences
from games.rules.coffre.state import Kind, Phase
from games.rules.coffre.view import Offer, PlayerView, View

NAMES = ("others", "row", "chest", "prompt", "mine", "buttons", "swap", "news")


def render(stage: Stage[View]) -> dict[str, str]:
    view = stage.view
    gems, objects = pictures.gems(view.components), pictures.objects(view.components)
    shown = view.me or view.players[view.turn]

    def part(name: str, **context: Hashable) -> str:
        return fragment(f"boards/coffre/_{name}.html", stage.language, **context)

    def player(template: str, one: PlayerView) -> str:
        return part(
            template,
            player=stage.players[one.seat],
            has_turn=one.seat == view.turn,
            grid=tuple((objects[key], card is not None) for key, card in one.grid.items()),
            purse=tuple((gems[key], count) for key, count in one.purse.items()),
        )

    def card(offer: Offer | None) -> str:
        return part(
            "card",
            offer=offer,
            thing=offer and objects[offer.card.object],
            price=offer and tuple((gems[key], is_held) for key, is_held in offer.price),
            is_seated=view.me is not None,
        )

    step, text = sentences.prompt(stage)
    shake = next((one for one in reversed(view.happenings) if one.kind is Kind.SHOOK), None)
    is_open = shake is not None and view.phase in (Phase.SHAKEN, Phase.BOUGHT)
    return {
        "others": "".join(player("other", one) for one in view.players if one != shown),
        "row": "".join(map(card, view.row)),
        "chest": part(
            "chest",
            count=view.chest,
            is_seated=view.me is not None,
            may_shake=view.may_shake,
            is_open=is_open,
            drawer=tuple(gems[key] for key in view.drawer) if is_open else (),
        ),
        "prompt": part(
            "prompt", step=step, text=text, player=stage.players[view.turn], seat=view.seat
        ),
        "mine": player("mine", shown),
        "buttons": part(
            "buttons",
            is_seated=view.me is not None,
            may_shake=view.may_shake,
            may_swap=view.may_swap,
            may_end_turn=view.may_end_turn,
            step=step,
        ),
        "swap": part(
            "swap",
            cards=tuple(
                (
                    offer.card.id,
                    objects[offer.card.object],
                    tuple(gems[key] for key in offer.card.cost),
                )
                for offer in view.offers
            ),
            purse=tuple((gems[key], count) for key, count in shown.purse.items() if count),
        )
        if view.may_swap
        else "",
        "news": part("news", news=sentences.news(stage)),
    }
