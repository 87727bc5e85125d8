"""D6: a race goes to the earlier hand, which is the arrival less the seat's round trip."""

import pytest

from games.rules.diamino import GAME
from games.rules.diamino.actions import Contre, Diamino, Stop
from games.rules.simulation import Player, simulate
from tests.games.rules.diamino.scene import Scene
from tests.games.rules.refusals import refused


def test_d6_an_earlier_hand_takes_the_slot_over_and_the_first_tile_goes_home():
    scene = Scene("AI/E", "I/E")
    scene.lay(0, "I")
    scene.lay(1, "I", at=(0, 0), after=149, lag=150)
    assert (scene.owners(0), scene.hand(0), scene.hand(1)) == ([1], "AI", "_")
    assert (scene.last.kind, scene.last.seat, scene.last.other) == ("took_over", 1, 0)


@pytest.mark.parametrize(
    ("face", "after", "lag", "options"),
    [
        pytest.param("I", 150, 150, {}, id="a dead heat"),
        pytest.param("I", 200, 5000, {}, id="lag beyond the cap"),
        pytest.param("A", 10, 150, {}, id="a wrong letter"),
        pytest.param("I", 10, 150, {"fair_time": False}, id="fair time off"),
    ],
)
def test_the_first_tile_stays_against(face, after, lag, options):
    scene = Scene("I/E", "IA/E", **options)
    scene.lay(0, "I")
    with refused("too_late", seat=0):
        scene.lay(1, face, at=(0, 0), after=after, lag=lag)


def test_a_slot_can_change_hands_twice():
    scene = Scene("I/E", "I/E", "I/E")
    scene.lay(0, "I")
    scene.lay(1, "I", at=(0, 0), after=20, lag=60)
    scene.lay(2, "I", at=(0, 0), after=20, lag=190)
    assert (scene.owners(0), scene.hand(0), scene.hand(1)) == ([2], "I", "I")


def test_tiles_laid_since_stay_and_so_does_their_shout():
    scene = Scene("I/E", "I/E", "L/E")
    scene.lay(0, "I")
    scene.lay(2, "L", after=50)
    until = scene.view().until
    scene.lay(1, "I", at=(0, 0), after=50, lag=150)
    assert (scene.owners(0), scene.view().shouter, scene.view().until) == ([1, 2], 2, until)


def test_a_lagging_seats_next_tile_races_on_its_own_time():
    scene = Scene("IL/E", "IL/E")
    scene.lay(0, "I")
    scene.lay(1, "I", at=(0, 0), after=100, lag=150)
    scene.lay(0, "L", after=100)
    scene.lay(1, "L", at=(0, 1), after=100, lag=150)
    assert scene.owners(0) == [1, 1]


def test_a_jump_in_lag_cannot_squeeze_two_tiles_together():
    scene = Scene("L/E", "IL/E")
    scene.lay(1, "I")
    scene.lay(0, "L", after=100)
    with refused("too_late", seat=0):
        scene.lay(1, "L", at=(0, 1), after=100, lag=200)


def test_taking_a_cards_last_slot_takes_its_shout():
    scene = Scene("IL/E", "L/E")
    scene.spell(0, "IL")
    scene.lay(1, "L", at=(0, 1), after=100, lag=150)
    assert (scene.view().shouter, scene.view().until) == (1, scene.now + 3000)


def test_a_hasty_diamino_falls_with_the_tile_that_lost_its_slot():
    scene = Scene("IL/E", "L/E", "O/E")
    scene.spell(0, "IL")
    scene.do(0, Diamino(), after=30)
    scene.lay(2, "O", after=30)
    scene.lay(1, "L", at=(0, 1), after=30, lag=150)
    scene.do(1, Diamino())
    assert (scene.points, scene.target) == ([1, 4, 1], (1, 1))


def test_a_barred_seat_cannot_take_the_slot_over():
    scene = Scene("IL/E", "L/E")
    scene.spell(0, "IL")
    scene.do(1, Contre())
    scene.lay(1, "L")
    with refused("too_late", seat=1):
        scene.lay(0, "L", at=(0, 1), after=10, lag=150)


def test_the_rounds_last_slot_can_be_taken_over_before_the_round_is_scored():
    scene = Scene("ILOSECAAUBAL/E", "L/E")
    scene.spell(0, "IL OSE CA AUBAL")
    scene.do(0, Diamino(), after=50)
    scene.lay(1, "L", at=(3, 4), after=100, lag=200)
    scene.wait(3200)
    assert scene.view().totals == (23, 4)


def test_a_tile_that_blocks_everyone_can_be_taken_over_before_the_round_is_scored():
    scene = Scene("I", "I")
    scene.lay(0, "I")
    scene.lay(1, "I", at=(0, 0), after=199, lag=200)
    scene.wait(200)
    assert scene.view().totals == (0, 1)


def test_an_earlier_replacement_takes_the_slot_and_the_joker():
    scene = Scene("*I/E", "I/E")
    scene.lay(0, "*")
    scene.replace(0, "I", at=(0, 0))
    scene.replace(1, "I", at=(0, 0), after=100, lag=150)
    assert (scene.owners(0), scene.hand(0), scene.hand(1)) == ([1], "I_", "*")


def test_an_earlier_contre_overturns_a_diamino_even_on_the_last_card():
    scene = Scene("ILOSECAAUBAL/E", "L/E")
    scene.spell(0, "IL OSE CA AUBAL ")
    scene.do(1, Contre(), after=100, lag=150)
    assert (scene.target, scene.view().barred, scene.points) == ((3, 4), 0, [23, 0])


def test_an_earlier_diamino_overturns_a_contre_and_the_tile_laid_since():
    scene = Scene("IL/E", "L/E")
    scene.spell(0, "IL")
    scene.do(1, Contre())
    scene.lay(1, "L", after=50)
    scene.do(0, Diamino(), after=50, lag=150)
    assert (scene.points, scene.hand(1), scene.target) == ([5, 0], "L", (1, 0))
    assert (scene.last.kind, scene.last.other) == ("diamino", 1)


def test_a_diamino_must_beat_the_earliest_of_two_contres():
    scene = Scene("IL/E", "/E", "/E")
    scene.spell(0, "IL")
    scene.do(1, Contre())
    scene.do(2, Contre(), after=10, lag=110)
    with refused("shout_too_late", seat=2):
        scene.do(0, Diamino(), after=10, lag=70)


def test_lag_does_not_save_a_contre_shouted_before_the_tile_was_down():
    scene = Scene("IL/E", "/E")
    scene.spell(0, "IL")
    scene.do(1, Contre(), after=100, lag=150)
    assert (scene.last.kind, scene.view().shouter) == ("false_contre", 0)


def test_a_stop_settles_the_shout_before_it():
    scene = Scene("IL!/E", "/E")
    scene.spell(0, "IL ")
    scene.do(0, Stop(), after=10)
    with refused("frozen"):
        scene.do(1, Contre(), after=10, lag=150)


def test_a_slow_link_wins_its_share_of_close_races_only_with_fair_time():
    def slow_share(games, **options):
        fast, slow = map(simulate(GAME, players, games, 0, options).contested.get, (0, 1))
        return slow / (fast + slow)

    players = [Player(lag=0), Player(lag=150)]
    assert 0.45 <= slow_share(16) <= 0.55
    assert slow_share(3, fair_time=False) < 0.25
