from games.rules.coffre import GAME
from games.rules.protocol import Level
from games.rules.simulation import Player, simulate


def test_the_hard_bot_beats_the_easy_one_six_times_in_ten():
    report = simulate(GAME, [Player(Level.HARD), Player(Level.EASY)], games=150, seed=0)
    assert report.sole_wins[Level.HARD] >= 90


def test_bots_swap_so_that_a_full_table_never_stalls():
    for level in Level:
        assert simulate(GAME, [Player(level)] * 4, games=10, seed=0).finished == 10
