"""The rows of a sheet, and the points in its cells."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from django.utils.translation import gettext as _

from games.rules.diamino import score
from scoring import sums
from scoring.models import MAX_ROUNDS, Kind, Sheet

DIAMINO_LINES = ("letters", "cards", "jokers")
DIAMINO_FACTORS = (1, score.CARD_POINTS, score.JOKER_POINTS)

_read = lru_cache(maxsize=4096)(sums.read)


@dataclass(frozen=True)
class Row:
    number: int
    label: str
    factor: int = 1  # the points for each unit typed
    line: str = ""  # in Diamino: letters, cards or jokers
    round: int | None = None  # in Diamino

    @property
    def numbered_label(self) -> str:
        """As on Diamino's printed sheet."""
        return f"{self.number}. {self.label}" if self.round else self.label

    def points(self, typed: str) -> Decimal | None:
        value = _read(typed)
        return None if value is None else value * self.factor


def key(row: int | str, player: str) -> str:
    return f"cell:{row}:{player}"


def capacity(sheet: Sheet) -> int:
    most: dict[str, int] = {
        Kind.ROUNDS: MAX_ROUNDS,
        Kind.CATEGORIES: len(sheet.categories),
        Kind.DIAMINO: score.ROUNDS * len(DIAMINO_LINES),
    }
    return most.get(sheet.kind, 0)


def row(sheet: Sheet, number: int) -> Row:
    if sheet.kind == Kind.CATEGORIES:
        return Row(number, sheet.categories[number - 1])
    if sheet.kind == Kind.ROUNDS:
        return Row(number, _("Round %(number)s") % {"number": number})
    round, line = divmod(number - 1, len(DIAMINO_LINES))
    label = (_("Points for letters"), _("Points for finished cards"), _("Points for jokers"))[line]
    return Row(number, label, DIAMINO_FACTORS[line], DIAMINO_LINES[line], round + 1)


def last_written(sheet: Sheet) -> int:
    written = (int(name.split(":")[1]) for name in sheet.values if name.startswith("cell:"))
    return max(written, default=0)


def rows(sheet: Sheet, *, spare: int = 0) -> list[Row]:
    """Rounds go as far as the last one written, and `spare` more."""
    count = capacity(sheet)
    if sheet.kind == Kind.ROUNDS:
        count = min(last_written(sheet) + spare, count)
    return [row(sheet, number) for number in range(1, count + 1)]


def typed(sheet: Sheet, row: int, player: str) -> str:
    return str(sheet.values.get(key(row, player), ""))


def points(sheet: Sheet, row: Row, player: str) -> Decimal | None:
    return row.points(typed(sheet, row.number, player))


def round_score(sheet: Sheet, round: int, player: str) -> score.RoundScore:
    first = (round - 1) * len(DIAMINO_LINES) + 1
    cells = (_read(typed(sheet, first + line, player)) for line in range(len(DIAMINO_LINES)))
    return score.RoundScore(*(None if cell is None else int(cell) for cell in cells))


def totals(sheet: Sheet) -> dict[str, Decimal | None]:
    """By seated player. Someone with no cell filled has no total."""
    if sheet.kind == Kind.DIAMINO:
        rounds = range(1, score.ROUNDS + 1)
        found = {p: score.total(round_score(sheet, n, p) for n in rounds) for p in sheet.seated}
        return {player: None if sum is None else Decimal(sum) for player, sum in found.items()}
    added: dict[str, Decimal | None] = dict.fromkeys(sheet.seated)
    for name, text in sheet.values.items():
        if name.startswith("cell:") and (player := name.split(":")[2]) in added:
            added[player] = (added[player] or Decimal(0)) + (_read(text) or 0)
    return added
