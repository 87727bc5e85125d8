"""A Diamino view, cut into regions so small that a move resends little.

The hand is a rack with a fixed key for each letter, on which tiles stack. A hand can reach
49 tiles, and this way it never scrolls and no tile moves under the thumb.
"""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.online.board import Stage, fragment
from games.online.boards.diamino import sentences
from games.rules.diamino.components import JOKER, PILES, STOP
from games.rules.diamino.score import ROUNDS
from games.rules.diamino.state import Phase, Tile
from games.rules.diamino.view import CardView, Slot, View
from games.rules.protocol import Json

OTHERS = ("round", "seats", "prompt", "buttons", "between", "news")
CARDS = tuple(f"card-{pile}" for pile in PILES)
SPECIAL_KEYS = {JOKER: "key-joker", STOP: "key-stop"}


def names(components: Json) -> list[str]:
    letters = [f"key-{letter}" for letter in sorted(components["letters"])]
    return [*OTHERS, *CARDS, *letters, *SPECIAL_KEYS.values(), "key-replace"]


def part(name: str, language: str, **context: Hashable) -> SafeString:
    return fragment(f"boards/diamino/_{name}.html", language, **context)


def render(stage: Stage[View]) -> dict[str, str]:
    view, language = stage.view, stage.language
    me = view.me
    regions: dict[str, str] = {
        "round": part("round", language, round=view.round, rounds=ROUNDS),
        "seats": _seats(stage),
        "prompt": _prompt(stage),
        "buttons": part(
            "buttons",
            language,
            is_seated=me is not None,
            reserve=me and me.reserve,
            may_draw=view.may_draw,
            may_diamino=view.may_diamino,
            may_contre=view.may_contre,
        ),
        "between": _between(stage),
        "news": part("news", language, news=sentences.news(stage)),
    }
    for name, (pile, card) in zip(CARDS, view.piles, strict=True):
        choice = "pick" if card and card.id in view.pickable else ""
        choice = "redraw" if card and card.id in view.redrawable else choice
        regions[name] = _card(language, pile, card, choice)
    return regions | _rack(view, language)


@lru_cache(maxsize=4096)
def _card(language: str, pile: str, card: CardView | None, choice: str) -> str:
    """Slots are rendered one by one: there are few kinds, so each is rendered once for all."""

    def slots(word: list[Slot]) -> str:
        return "".join(
            part(
                "slot",
                language,
                letter=s.letter,
                owner=s.owner,
                is_joker=s.is_joker,
                is_open=s.is_open,
            )
            for s in word
        )

    words = [SafeString(slots(word)) for word in card.words] if card else []
    context = {"card": card, "words": words, "label": sentences.pile(pile), "choice": choice}
    return render_to_string("boards/diamino/_card.html", context)


def _seats(stage: Stage[View]) -> str:
    view = stage.view
    on_table = view.phase not in (Phase.PAUSE, Phase.OVER)
    return "".join(
        part(
            "seat",
            stage.language,
            player=player,
            points=total + ((seat.score.total or 0) if on_table else 0),
            is_me=seat.seat == view.seat,
        )
        for player, seat, total in zip(stage.players, view.seats, view.totals, strict=True)
    )


def _prompt(stage: Stage[View]) -> str:
    view = stage.view
    step, text = sentences.prompt(stage)
    is_timed = view.phase is not Phase.RACE or view.all_blocked
    until = view.until if is_timed else None
    return part("prompt", stage.language, step=step, text=text, target=view.target, until=until)


def _rack(view: View, language: str) -> dict[str, str]:
    keys = _keys(language, tuple(view.letters.items()), view.me and view.me.hand)
    slot, tile = next(iter(view.replaceable), (None, None))
    return keys | {
        "key-replace": part("replace", language, slot=slot, tile=tile) if view.me else ""
    }


@lru_cache(maxsize=4096)
def _keys(
    language: str, letters: tuple[tuple[str, int], ...], hand: tuple[Tile | None, ...] | None
) -> dict[str, str]:
    """A watcher has no hand, and so empty keys."""
    values = dict(letters) | dict.fromkeys(SPECIAL_KEYS, 0)
    stacks: dict[str, tuple[int, ...]] = dict.fromkeys(values, ())
    for tile in filter(None, hand or ()):
        stacks[tile.face] += (tile.id,)
    return {
        SPECIAL_KEYS.get(face, f"key-{face}"): ""
        if hand is None
        else part("key", language, face=face, tiles=tiles, value=values[face])
        for face, tiles in stacks.items()
    }


def _between(stage: Stage[View]) -> str:
    view = stage.view
    if view.phase is not Phase.PAUSE:
        return ""
    rows = zip(stage.players, view.rounds[-1].scores, view.totals, strict=True)
    return part(
        "between",
        stage.language,
        round=view.rounds[-1],
        number=view.round,
        rows=tuple(rows),
        is_seated=view.me is not None,
        may_ready=view.may_ready,
    )


def facts(stage: Stage[View]) -> Json:
    me = stage.view.me
    return {"seat": me.seat, "locked": me.locked_until} if me else {}
