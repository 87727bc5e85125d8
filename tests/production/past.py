"""A few days at the house, which leave rows in every table."""

import tempfile
from pathlib import Path
from unittest.mock import patch

from games.catalogue.imports import running
from games.catalogue.models import Import
from games.matches import clock, editions
from games.rules.protocol import Level
from games.rules.registry import GAMES
from tests.games.matches.tables import Wall, play_out, started
from tests.production.world import HOST, World
from tests.scoring.phones import Phone


def live():
    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder))
        world.browser(HOST)
        update = Path(folder, "update.csv")
        update.write_text(f"Code;Titre;Joueurs\n{world.game.code};Le Phare;2-5\nazul;Azul;2-4\n")
        running.apply_at_once([(update.name, update)], Import(name=update.name, language="fr"))
    _play()
    _keep_score()


def _play():
    wall = Wall()
    with patch.object(clock, "wall", lambda: wall.now):
        for key, game in GAMES.items():
            editions.choose(key, game.house_components())
            play_out(started(key), wall)
            play_out(started(key, "anne", Level.EASY), wall, moves=12)


def _keep_score():
    phone = Phone()
    phone.play({"Léa": "3+6+2", "Tom": "−4,5"}, target="100")
    phone.fill(phone.open(kind="diamino"), ["12", "7"], ["9"])
    phone.do(phone.open(kind="counters"), "count", player=1, text="5")
    phone.write(phone.open(kind="categories", categories="Blé\nBois"), 2, 1, "8")
    phone.do(phone.open(kind="coffre", mode="detailed"), "set_turn", player=2)
