"""The games that can be played here. A new game adds one line: the name of its package."""

from importlib import import_module
from typing import Any

from games.rules.game import Game

GAMES: dict[str, Game[Any, Any, Any]] = {
    key: import_module(f"games.rules.{key}").GAME
    for key in [
        "coffre",
        "diamino",
    ]
}
