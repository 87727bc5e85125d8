"""Diamino's scoring (D11), for the sheet at the table and for online matches alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

ROUNDS = 4
CARDS_A_ROUND = 4
CARD_POINTS = 3
JOKER_POINTS = -3


@dataclass(frozen=True, slots=True)
class RoundScore:
    """One player's three cells for a round. `None` is an empty cell, which is not a zero."""

    letters: int | None = None  # points
    cards: int | None = None  # how many were finished
    jokers: int | None = None  # how many are left in the phrase

    @property
    def card_points(self) -> int | None:
        return None if self.cards is None else self.cards * CARD_POINTS

    @property
    def joker_points(self) -> int | None:
        return None if self.jokers is None else self.jokers * JOKER_POINTS

    @property
    def total(self) -> int | None:
        return _sum((self.letters, self.card_points, self.joker_points))


def total(rounds: Iterable[RoundScore]) -> int | None:
    """One player's total; `None` while all their cells are empty."""
    return _sum(score.total for score in rounds)


def ranks(totals: Sequence[int | None]) -> tuple[int | None, ...]:
    """Each player's rank from 1. A tie is shared, and a player with no total has no rank."""
    known = [points for points in totals if points is not None]
    return tuple(
        None if points is None else 1 + sum(other > points for other in known) for points in totals
    )


def winners(totals: Sequence[int | None]) -> tuple[int, ...]:
    return tuple(player for player, rank in enumerate(ranks(totals)) if rank == 1)


def too_many_cards(players: Iterable[RoundScore]) -> bool:
    """Whether a round claims more finished cards than a phrase has: worth a warning."""
    return sum(score.cards or 0 for score in players) > CARDS_A_ROUND


def _sum(cells: Iterable[int | None]) -> int | None:
    filled = [cell for cell in cells if cell is not None]
    return sum(filled) if filled else None
