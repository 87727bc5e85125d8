"""A Diamino view, cut into regions so small that a move resends little.

The hand is a rack with a fixed key for each letter, on which tiles stack. A hand can reach
49 tiles, and this way it never scrolls and no tile moves under the thumb.
"""

from functools import lru_cache

from games.online.board import BoardContext, fragments, joined
from games.online.boards.diamino import sentences
from games.rules.diamino.components import JOKER, PILES, STOP
from games.rules.diamino.score import ROUNDS
from games.rules.diamino.state import Phase
from games.rules.diamino.view import CardView, Slot, View
from games.rules.protocol import Json

OTHERS = ("round", "seats", "prompt", "buttons", "between", "news")
CARDS = tuple(f"card-{pile}" for pile in PILES)
SPECIAL_KEYS = {JOKER: "key-joker", STOP: "key-stop"}

part = fragments("boards/diamino")


def names(components: Json) -> list[str]:
    faces = [*sorted(components["letters"]), *SPECIAL_KEYS]
    return [*OTHERS, *CARDS, *map(_key_name, faces), "key-replace"]


def render(context: BoardContext[View]) -> dict[str, str]:
    view, language = context.view, context.language
    me = view.me
    regions: dict[str, str] = {
        "round": part(language, "round", round=view.round, rounds=ROUNDS),
        "seats": _seats(context),
        "prompt": _prompt(context),
        "buttons": part(
            language,
            "buttons",
            is_seated=me is not None,
            reserve=me and me.reserve,
            may_draw=view.may_draw,
            may_diamino=view.may_diamino,
            may_contre=view.may_contre,
        ),
        "between": _between(context),
        "news": part(language, "news", news=sentences.news(context)),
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
        return joined(
            part(
                language,
                "slot",
                letter=s.letter,
                owner=s.owner,
                is_joker=s.is_joker,
                is_open=s.is_open,
            )
            for s in word
        )

    words = tuple(map(slots, card.words)) if card else ()
    return part(language, "card", card=card, words=words, label=sentences.pile(pile), choice=choice)


def _seats(context: BoardContext[View]) -> str:
    view = context.view
    on_table = view.phase not in (Phase.PAUSE, Phase.OVER)
    return "".join(
        part(
            context.language,
            "seat",
            player=player,
            points=total + ((seat.score.total or 0) if on_table else 0),
            is_me=seat.seat == view.seat,
        )
        for player, seat, total in zip(context.players, view.seats, view.totals, strict=True)
    )


def _prompt(context: BoardContext[View]) -> str:
    view = context.view
    step, text = sentences.prompt(context)
    is_timed = view.phase is not Phase.RACE or view.all_blocked
    until = view.until if is_timed else None
    return part(context.language, "prompt", step=step, text=text, target=view.target, until=until)


def _rack(view: View, language: str) -> dict[str, str]:
    values = view.letters | dict.fromkeys(SPECIAL_KEYS, 0)
    if view.me is None:  # a watcher has no hand
        return dict.fromkeys([*map(_key_name, values), "key-replace"], "")
    stacks: dict[str, tuple[int, ...]] = dict.fromkeys(values, ())
    for tile in filter(None, view.me.hand):
        stacks[tile.face] += (tile.id,)
    keys = dict([_key(language, face, values[face], tiles) for face, tiles in stacks.items()])
    slot, letter = next(iter(view.replaceable), (None, None))
    return keys | {"key-replace": part(language, "replace", slot=slot, tile=letter)}


@lru_cache(maxsize=16384)
def _key(language: str, face: str, value: int, tiles: tuple[int, ...]) -> tuple[str, str]:
    """A key's region and its content. There are thirty to a rack, so the cache comes first."""
    return _key_name(face), part(language, "key", face=face, tiles=tiles, value=value)


def _key_name(face: str) -> str:
    return SPECIAL_KEYS.get(face, f"key-{face}")


def _between(context: BoardContext[View]) -> str:
    view = context.view
    if view.phase is not Phase.PAUSE:
        return ""
    rows = zip(context.players, view.rounds[-1].scores, view.totals, strict=True)
    return part(
        context.language,
        "between",
        round=view.rounds[-1],
        number=view.round,
        rows=tuple(rows),
        is_seated=view.me is not None,
        may_ready=view.may_ready,
    )


def facts(context: BoardContext[View]) -> Json:
    me = context.view.me
    return {"seat": me.seat, "locked": me.locked_until} if me else {}
