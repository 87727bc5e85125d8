"""Whose word counts for a fact: a host's, then a list's, then a rulebook's."""

from typing import Any

from games.catalogue.models import FACTS, GROUPS, Game, Rulebook

GROUP_OF = {fact: group for group, members in GROUPS.items() for fact in members}


def unit(fact: str) -> str:
    """The name under which a fact is marked as corrected or guessed."""
    return GROUP_OF.get(fact, fact)


def is_blank(game: Game, name: str) -> bool:
    return not any(getattr(game, fact) for fact in GROUPS.get(name, (name,)))


def offered(game: Game, said: dict[str, Any], *, overwrite: bool) -> tuple[dict[str, Any], bool]:
    """The changes that a list's facts make, and whether a host's correction held one back.

    Without `overwrite` the list only resembles the game's source, and may only fill it in.
    """
    changes, kept = {}, False
    for fact, value in said.items():
        name = unit(fact)
        if getattr(game, fact) == value:
            continue
        if name in game.corrected:
            kept = True
        elif overwrite or name in game.guessed or name == "shelf" or is_blank(game, name):
            changes[fact] = value
    if confirmed := game.guessed.keys() & set(map(unit, said)):
        changes["guessed"] = {
            name: how for name, how in game.guessed.items() if name not in confirmed
        }
    return changes, kept


def suggest(game: Game, rulebook: Rulebook) -> None:
    """Fill what is unknown from a rulebook, and remember where each fact was read."""
    for group, found in rulebook.facts.items():
        if is_blank(game, group) and group not in game.corrected:
            for fact, value in found["values"].items():
                setattr(game, fact, value)
            source = {"rulebook": rulebook.pk, "page": found["page"], "quote": found["quote"]}
            game.guessed = game.guessed | {group: source}


def retract(game: Game, rulebook: Rulebook) -> None:
    """Forget what only this rulebook said."""
    for group, source in list(game.guessed.items()):
        if source["rulebook"] == rulebook.pk:
            clear(game, group)
            del game.guessed[group]


def correct(game: Game, changed: list[str]) -> None:
    """Mark facts as a host's own."""
    names = {unit(fact) for fact in changed if fact in (*FACTS, *GROUPS, "base")}
    game.corrected = sorted(names.union(game.corrected))
    game.guessed = {name: how for name, how in game.guessed.items() if name not in names}


def clear(game: Game, group: str) -> None:
    for fact in GROUPS[group]:
        setattr(game, fact, False if fact == "open_ended" else None)
