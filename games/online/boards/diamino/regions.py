"""A Diamino view, cut into regions so small that a move resends little.

The hand is a rack with a fixed key for each letter, on which tiles stack. A hand can reach
49 tiles, and this way it never scrolls and no tile moves under the thumb.
"""

from games.online.board import Stage, fragment
from games.online.boards.diamino import sentences
from games.rules.diamino.components import JOKER, PILES, STOP
from games.rules.diamino.score import ROUNDS
from games.rules.diamino.state import Phase
from games.rules.diamino.view import View
from games.rules.protocol import Json

OTHERS = ("round", "seats", "prompt", "buttons", "between", "news")
CARDS = tuple(f"card-{pile}" for pile in PILES)
SPECIAL_KEYS = {JOKER: "key-joker", STOP: "key-stop"}


def names(components: Json) -> list[str]:
    letters = [f"key-{letter}" for letter in sorted(components["letters"])]
    return [*OTHERS, *CARDS, *letters, *SPECIAL_KEYS.values(), "key-replace"]


def part(name: str, **context: object) -> str:
    return fragment(f"boards/diamino/_{name}.html", **context)


def render(stage: Stage[View]) -> dict[str, str]:
    view = stage.view
    me = view.me
    regions = {
        "round": part("round", round=view.round, rounds=ROUNDS),
        "seats": _seats(stage),
        "prompt": _prompt(stage),
        "buttons": part(
            "buttons",
            is_seated=me is not None,
            reserve=me and me.reserve,
            may_draw=view.may_draw,
            may_diamino=view.may_diamino,
            may_contre=view.may_contre,
        ),
        "between": _between(stage),
        "news": part("news", news=sentences.news(stage)),
    }
    for name, (pile, card) in zip(CARDS, view.piles, strict=True):
        choice = "pick" if card and card.id in view.pickable else ""
        choice = "redraw" if card and card.id in view.redrawable else choice
        regions[name] = part("card", card=card, label=sentences.pile(pile), choice=choice)
    return regions | _rack(view)


def _seats(stage: Stage[View]) -> str:
    view = stage.view
    on_table = view.phase not in (Phase.PAUSE, Phase.OVER)
    return "".join(
        part(
            "seat",
            player=player,
            points=total + ((seat.score.total or 0) if on_table else 0),
            is_me=seat.seat == view.seat,
        )
        for player, seat, total in zip(stage.players, view.seats, view.totals, strict=True)
    )


def _prompt(stage: Stage[View]) -> str:
    view = stage.view
    step, text = sentences.prompt(stage)
    is_timed = view.until is not None and (view.phase is not Phase.RACE or view.all_blocked)
    return part("prompt", step=step, text=text, target=view.target, until=is_timed and view.until)


def _rack(view: View) -> dict[str, str]:
    stacks: dict[str, list[int]] = {face: [] for face in (*view.letters, *SPECIAL_KEYS)}
    if view.me is None:
        return {SPECIAL_KEYS.get(face, f"key-{face}"): "" for face in stacks} | {"key-replace": ""}
    for tile in view.me.tiles:
        stacks[tile.face].append(tile.id)
    keys = {
        SPECIAL_KEYS.get(face, f"key-{face}"): part(
            "key", face=face, tiles=tuple(tiles), value=view.letters.get(face)
        )
        for face, tiles in stacks.items()
    }
    slot, letter = next(iter(view.replaceable), (None, None))
    return keys | {"key-replace": part("replace", slot=slot, tile=letter)}


def _between(stage: Stage[View]) -> str:
    view = stage.view
    if view.phase is not Phase.PAUSE:
        return ""
    rows = zip(stage.players, view.rounds[-1].scores, view.totals, strict=True)
    return part(
        "between",
        round=view.rounds[-1],
        number=view.round,
        rows=tuple(rows),
        is_seated=view.me is not None,
        may_ready=view.may_ready,
    )


def facts(stage: Stage[View]) -> Json:
    me = stage.view.me
    return {"seat": me.seat, "locked": me.locked_until} if me else {}
