"""Bots play each other through the real engine, on a simulated clock and network."""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError

from games.rules import reading
from games.rules.protocol import Json, Level, Malformed
from games.rules.registry import GAMES
from games.rules.simulation import AnyGame, Player, Report, simulate

T = TypeVar("T")

LEVELS = {level.name.lower(): level for level in Level}
MOST_GAMES = 100_000
LONGEST_LAG = 10_000


class Command(BaseCommand):
    help = "Have bots play whole matches, and count the results."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="{" + ",".join(GAMES) + "}")
        parser.add_argument("--games", default="100", metavar="N")
        parser.add_argument("--players", default="2", metavar="P")
        parser.add_argument("--seed", type=int, default=0, metavar="S")
        parser.add_argument("--lag", metavar="MS,MS…", help="each seat's round trip")
        parser.add_argument(
            "--levels",
            metavar="LEVEL,LEVEL…",
            help=f"each bot's level ({', '.join(LEVELS)}); they move one seat on at each match",
        )
        parser.add_argument("--no-fair-time", action="store_true", help="settle races by arrival")
        parser.add_argument("--json", action="store_true")

    def handle(self, **options: Any) -> None:
        try:
            game = GAMES[reading.choice(options["game"], "The game", GAMES)]
            games = reading.number(options["games"], "--games", 1, MOST_GAMES)
            seats = reading.number(options["players"], "--players", game.seats[0], game.seats[-1])
            levels = _by_seat(options["levels"], "--levels", seats, _level, Level.MEDIUM)
            lags = _by_seat(options["lag"], "--lag", seats, _lag, 0)
        except Malformed as problem:
            raise CommandError(str(problem)) from None
        players = list(map(Player, levels, lags))
        match_options = {"fair_time": False} if options["no_fair_time"] else {}
        report = simulate(game, players, games, options["seed"], match_options)
        summary = _summary(game, players, report)
        self.stdout.write(json.dumps(summary) if options["json"] else "\n".join(_lines(summary)))


def _by_seat(
    text: str | None, option: str, seats: int, read: Callable[[str], T], default: T
) -> list[T]:
    if text is None:
        return [default] * seats
    values = [read(value.strip()) for value in text.split(",")]
    if len(values) != seats:
        raise CommandError(
            f"{option} needs {seats} values, one for each seat, with commas between."
        )
    return values


def _level(name: str) -> Level:
    return LEVELS[reading.choice(name, "Each level", LEVELS)]


def _lag(milliseconds: str) -> int:
    return reading.number(milliseconds, "Each lag", 0, LONGEST_LAG)


def _summary(game: AnyGame, players: list[Player], report: Report) -> Json:
    seats = range(len(players))
    summary: Json = {
        "game": game.key,
        "games": report.games,
        "finished": report.finished,
        "wins": [report.wins[seat] for seat in seats],
        "ties": report.ties,
        "wins_by_level": {p.level.name.lower(): report.sole_wins[p.level] for p in players},
        "actions": report.actions,
        "minutes_a_game": round(report.duration / report.games / 60_000, 1),
    }
    if game.claim:
        summary["contested"] = [report.contested[seat] for seat in seats]
        summary["met"] = [report.met[seat] for seat in seats]
    return summary


def _lines(summary: Json) -> Iterator[str]:
    for name, value in summary.items():
        if isinstance(value, list):
            value = ", ".join(f"{count} ({count / (sum(value) or 1):.1%})" for count in value)
        elif isinstance(value, dict):
            value = ", ".join(f"{level} {count}" for level, count in value.items())
        yield f"{name.replace('_', ' '):<16}{value}"
