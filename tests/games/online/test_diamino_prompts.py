from dataclasses import replace

import pytest

from games.online.board import BoardContext, Player
from games.online.boards.diamino.sentences import prompt
from games.rules.diamino import engine
from games.rules.diamino.state import Phase, Seat, Tile
from tests.games.rules.playout import playout


@pytest.mark.parametrize(
    ("hand", "reserve", "sentence"),
    [
        ("?", "", "Posez cette lettre"),
        ("", "?", "Elle vous manque\xa0: piochez"),
        ("*", "?", "Piochez, ou posez votre joker"),
        ("*", "!", "Seul votre joker convient"),
        ("", "!", "Vous n’en avez plus\xa0: piochez d’avance"),
        ("", "", "Vous n’en avez plus"),
    ],
)
def test_a_player_is_never_sent_digging_for_a_letter_that_is_not_there(hand, reserve, sentence):
    """`?` stands for the needed letter."""
    race = next(
        state for _, state in playout("diamino", 2, 0, 1).steps if state.phase is Phase.RACE
    )
    tiles = tuple(Tile(0, face, 1) for face in hand.replace("?", race.needed))
    seat = Seat(tiles, reserve.replace("?", race.needed))
    view = engine.view(replace(race, seats=(seat, race.seats[1])), 0)
    assert prompt(BoardContext(view, (Player(0, "Anne"), Player(1, "Basile"))))[1] == sentence
