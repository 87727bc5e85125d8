import pytest

from games.rules.diamino.actions import Contre, Diamino, Draw
from tests.games.rules.diamino.scene import Scene
from tests.games.rules.refusals import refused


def shout_open(*others):
    scene = Scene("IL/E", *others)
    scene.spell(0, "IL")
    return scene


def test_d7_the_last_tiles_owner_closes_the_card_for_three_points():
    scene = shout_open("/E")
    with refused("not_your_shout"):
        scene.do(1, Diamino())
    scene.do(0, Diamino())
    assert (scene.points, scene.target) == ([5, 0], (1, 0))


def test_d7_the_race_waits_for_the_shout():
    scene = shout_open("O/E")
    with refused("slot_not_open"):
        scene.lay(1, "O", at=(1, 0))
    with refused("shout_open"):
        scene.do(1, Draw())


def test_d7_a_contre_sends_the_tile_back_and_bars_its_owner():
    scene = shout_open("L")
    scene.do(1, Contre())
    assert (scene.hand(0), scene.view().barred, scene.last.other) == ("L_", 0, 0)
    with refused("barred"):
        scene.lay(0, "L")


def test_d7_only_the_player_last_countered_is_barred():
    scene = shout_open("L")
    scene.do(1, Contre())
    scene.lay(1, "L")
    scene.do(0, Contre())
    assert (scene.view(0).may_lay, scene.view(1).may_lay) == (True, False)


def test_d7_the_bar_lifts_when_all_the_others_are_blocked():
    scene = shout_open("/A", "B")
    scene.do(1, Contre())
    assert scene.view().barred == 0
    scene.do(1, Draw())
    scene.spell(0, "L ")
    assert scene.points == [5, 0, 0]


def test_d7_three_seconds_of_silence_close_the_card_with_its_bonus():
    scene = shout_open("/E")
    scene.wait(2999)
    assert scene.phase == "shout"
    scene.wait(1)
    assert (scene.points, scene.target) == ([5, 0], (1, 0))


def test_d7_a_contre_with_no_shout_open_locks_that_seats_contre_only():
    scene = Scene("L/E", "I/E")
    scene.do(1, Contre())
    until = scene.now + 1500
    scene.lay(1, "I", after=100)
    scene.lay(0, "L", after=100)
    with refused("contre_locked", until=until):
        scene.do(1, Contre(), after=1299)
    scene.do(1, Contre(), after=1)
    assert scene.last.kind == "countered"


def test_d7_nobody_counters_themselves():
    with refused("own_shout"):
        shout_open("/E").do(0, Contre())


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_d7_the_slower_shout_is_told_who_was_first_and_costs_nothing(order):
    scene, shouts = shout_open("/E"), [Diamino(), Contre()]
    first, second = order
    scene.do(first, shouts[first])
    with refused("shout_too_late", seat=first):
        scene.do(second, shouts[second], after=300)
