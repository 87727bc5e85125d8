"""A sheet laid out for its templates."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import Any

from games.rules.coffre.components import DRAWER
from games.rules.diamino import score
from scoring import coffre, grid, journal, standings, sums
from scoring.models import Kind, Sheet


@dataclass(frozen=True)
class Cell:
    player: str
    points: str
    working: str  # shown under the points: the sum as typed, or the multiplication


@dataclass(frozen=True)
class Line:
    row: grid.Row
    heading: str
    name: str
    typed: tuple[tuple[str, str], ...]  # each player and their text

    @property
    def cells(self) -> list[Cell]:
        return [self._cell(player, text) for player, text in self.typed]

    def _cell(self, player: str, text: str) -> Cell:
        points, factor = self.row.points(text), self.row.factor
        if points and factor != 1:
            text = f"{sums.show(points / factor)} × {sums.show(factor)}"
        elif not any(sign in text.strip()[1:] for sign in "+-−"):
            text = ""
        return Cell(player, sums.show(points), text)


@dataclass(frozen=True)
class Block:
    """A round of Diamino with its total, or the whole of another sheet."""

    round: int | None
    lines: list[Line]
    totals: dict[str, int | None]
    has_too_many_cards: bool


def _line(sheet: Sheet, row: grid.Row) -> Line:
    heading = str(row.number) if sheet.kind == Kind.ROUNDS else row.numbered_label
    typed = tuple((player, grid.typed(sheet, row.number, player)) for player in sheet.seated)
    return Line(row, heading, journal.row_name(row), typed)


def blocks(sheet: Sheet, *, spare: int = 0) -> list[Block]:
    found, seated = [], sheet.seated
    for round, rows in groupby(grid.rows(sheet, spare=spare), lambda row: row.round):
        lines = [_line(sheet, row) for row in rows]
        scores = {player: grid.round_score(sheet, round, player) for player in seated if round}
        totals = {player: one.total for player, one in scores.items()}
        found.append(Block(round, lines, totals, score.too_many_cards(scores.values())))
    return found


def _phases(sheet: Sheet) -> dict[str, bool]:
    """Which parts of the tracker show. tracker.js keeps them so."""
    state, has_begun = coffre.state(sheet), "first" in sheet.values
    shaking = state.detailed and not state.shaken
    return {"detailed": state.detailed, "shaking": shaking, "begun": has_begun}


def dock(sheet: Sheet) -> dict[str, Any]:
    """The controls as the script will set them, so that nothing moves when it arrives."""
    if sheet.kind == Kind.COFFRE:
        return {
            "things": coffre.things(sheet),
            "shakes": [(count, range(count)) for count in range(DRAWER + 1)],
            "phases": _phases(sheet),
        }
    shown: dict[str, Any] = {"tiles": sorted(sheet.components.get("letters", {}).items())}
    if sheet.layout == "grid" and not sheet.ended_at:
        shown["has_blanks"] = not grid.typed(sheet, grid.capacity(sheet), sheet.seated[-1])
        if not grid.last_written(sheet):
            row = journal.row_name(grid.row(sheet, 1))
            shown["question"] = f"{sheet.names[sheet.seated[0]]} · {row}"
    return shown


def context(sheet: Sheet) -> dict[str, Any]:
    seated = standings.standings(sheet)
    shown: dict[str, Any] = {
        "sheet": sheet,
        "seated": seated,
        "ranked": standings.ranked(seated),
        "winners": [one.name for one in seated if one.won],
        "is_contest": len({one.total for one in seated}) > 1,
        "seats": sheet.seated_players,
        "gone": [player for player in sheet.everyone if player.key not in sheet.seated],
        "joint_total": sum((one.total or 0 for one in seated), Decimal(0)),
        "is_due": not sheet.ended_at and standings.is_due(sheet, seated),
    }
    if sheet.kind == Kind.COFFRE:
        state = coffre.state(sheet)
        shown |= {
            "state": state,
            "things": coffre.things(sheet),
            "hands": list(zip(seated, state.players, strict=True)),
            "turn": sheet.names[state.turn],
            "phases": _phases(sheet),
        }
    elif sheet.kind != Kind.COUNTERS:
        shown["blocks"] = blocks(sheet, spare=0 if sheet.ended_at else 1)
    return shown
