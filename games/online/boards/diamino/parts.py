"""Diamino's components, as the hosts edit them."""

from string import ascii_uppercase

from django import forms
from django.utils.translation import gettext as _

from games.online.board import in_language
from games.online.boards.diamino import sentences
from games.online.parts import Part, Row, name_fields, names_in, number, unplayable
from games.rules import reading
from games.rules.diamino.components import PILES, Problem
from games.rules.protocol import Json, Malformed

BLANK_CARDS = 3


def parts(box: Json) -> list[Part]:
    return [*(_pile(box, pile) for pile in PILES), _colours(box["colours"]), _tiles(box)]


def _pile(box: Json, pile: str) -> Part:
    def row(place: int, card: Json) -> Row:
        entries: dict[str, forms.Field] = {
            colour["key"]: forms.CharField(
                label=in_language(colour["name"]).capitalize(),
                initial=card.get(colour["key"]),
                max_length=60,
                required=False,
            )
            for colour in box["colours"]
        }
        return Row(_("Card %(number)d") % {"number": place}, entries)

    return Part(
        pile,
        _("The “%(pile)s” cards") % {"pile": sentences.pile(pile)},
        _("Fill in a blank card to add it, and empty one to remove it."),
        [row(n, card) for n, card in enumerate(box["piles"][pile] + [{}] * BLANK_CARDS, 1)],
        lambda rows: {"piles": box["piles"] | {pile: [row for row in rows if any(row.values())]}},
    )


def _colours(colours: list[Json]) -> Part:
    return Part(
        "couleurs",
        _("Colour of the phrases"),
        _("The names that players choose between in the lobby."),
        [Row(in_language(one["name"]).capitalize(), name_fields(one["name"])) for one in colours],
        lambda rows: {
            "colours": [
                one | {"name": names_in(row)} for one, row in zip(colours, rows, strict=True)
            ]
        },
    )


def _tiles(box: Json) -> Part:
    def row(letter: str) -> Row:
        tile = box["letters"].get(letter, {"count": 0, "value": 1})
        count, value = (
            number(_("How many"), tile["count"], 0, 20),
            number(_("Points each"), tile["value"], 0, 20),
        )
        return Row(letter, {"count": count, "value": value})

    def read(rows: list[Json]) -> Json:
        special, *letters = rows
        kept = zip(ascii_uppercase, letters, strict=True)
        return special | {"letters": {letter: tile for letter, tile in kept if tile["count"]}}

    special = {
        "jokers": number(_("Jokers"), box["jokers"], 0, 6),
        "stops": number("STOP", box["stops"], 0, 3),
    }
    return Part(
        "lettres",
        _("The tiles"),
        _("One player’s set. The points also serve on the score sheet."),
        [Row(_("Special tiles"), special), *map(row, ascii_uppercase)],
        read,
    )


def explain(problem: Malformed, box: Json) -> str:
    texts: dict[str, str] = {
        Problem.SET_SIZE: _("A player’s set has %(low)d to %(high)d tiles, not %(found)d."),
        Problem.NO_TILE_FOR: _("There is no tile for the %(character)s of “%(text)s”."),
        Problem.WORD_TOO_LONG: _("%(word)s has more than %(longest)d letters."),
        Problem.ENTRY_LENGTH: _("“%(text)s” must have %(low)d to %(high)d letters."),
        reading.Problem.NOT_A_LIST: _("A pile has %(low)d to %(high)d cards."),
        reading.Problem.NOT_A_TEXT: _("A card needs plain text in each of its colours."),
    }
    return unplayable(problem, texts)
