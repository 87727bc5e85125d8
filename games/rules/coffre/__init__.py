"""Le Coffre aux Diamants: shake the chest, and buy four objects with the diamonds."""

from games.rules import reading
from games.rules.coffre import actions, bot, components, engine
from games.rules.game import Game

GAME = Game(
    key="coffre",
    title="Le Coffre aux Diamants",
    seats=components.SEATS,
    min_age=4,
    minutes=15,
    version=engine.VERSION,
    rules=engine,
    bot=bot,
    check_components=components.check_components,
    refusals=tuple(actions.Refusal),
    problems=(*reading.Problem, *components.Problem),
)
