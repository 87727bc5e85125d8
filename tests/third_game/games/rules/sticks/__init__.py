"""Sticks: take one or two from a bag that nobody may look into. The last stick wins."""

from games.rules.sticks import bot, engine

from games.rules import reading
from games.rules.game import Game

GAME = Game(
    key="sticks",
    title="Bâtonnets",
    seats=range(2, 4),
    min_age=5,
    minutes=2,
    version=1,
    rules=engine,
    bot=bot,
    check_components=engine.check_components,
    refusals=engine.REFUSALS,
    problems=tuple(reading.Problem),
)
