from games.rules.diamino.actions import Draw, Lay, Pick, Redraw, Stop
from tests.games.rules.diamino.scene import Scene
from tests.games.rules.refusals import refused


def stopped():
    """Seat 0 has finished the first card and begun the second; seat 1 has played a STOP."""
    scene = Scene("ILOS/E", "!!/E")
    scene.spell(0, "IL O")
    scene.do(1, Stop())
    return scene


def test_d9_all_freeze_while_the_stops_player_picks():
    scene = stopped()
    with refused("frozen", seat=1):
        scene.lay(0, "S")
    with refused("not_picking"):
        scene.do(0, Pick(scene.card(0)))
    with refused("card_not_pickable"):
        scene.do(1, Pick(scene.card(2)))
    assert scene.view(1).pickable == (scene.card(0), scene.card(1))


def test_d9_a_finished_card_loses_its_tiles_and_bonus_then_play_resumes_where_it_stopped():
    scene = stopped()
    scene.do(1, Pick(scene.card(0)))
    assert (scene.hand(0), scene.points, scene.target) == ("IL_S", [1, 0], (0, 0))
    scene.spell(0, "IL ")
    assert scene.target == (1, 1)


def test_d9_after_ten_seconds_the_current_card_is_rewritten():
    scene = stopped()
    old = scene.card(1)
    scene.wait(10_000)
    assert (scene.target, scene.points) == ((1, 0), [5, 0])
    with refused("card_gone"):
        scene.do(0, Lay(scene.tile(0, "O"), old, 0))


def test_d9_stops_nest():
    scene = Scene("ILOSEC/E", "!!/E")
    scene.spell(0, "IL OSE C")
    for pile in (1, 0):
        scene.do(1, Stop())
        scene.do(1, Pick(scene.card(pile)))
    scene.spell(0, "IL OSE ")
    assert scene.target == (2, 1)


def test_d9_a_stop_must_be_face_up_scores_nothing_and_is_spent():
    scene = Scene("/!E", "/E")
    with refused("no_stop"):
        scene.do(0, Stop())
    scene.do(0, Draw())
    scene.do(0, Stop())
    scene.do(0, Pick(scene.card(0)))
    assert (scene.hand(0), scene.points) == ("_", [0, 0])


def test_d9_in_an_open_shout_the_card_closes_first():
    scene = Scene("IL/E", "!/E")
    scene.spell(0, "IL")
    scene.do(1, Stop())
    assert (scene.phase, scene.points) == ("frozen", [5, 0])


def test_d9_a_stop_on_the_phrases_last_shout_rewrites_the_last_card_by_default():
    scene = Scene("ILOSECAAUBAL/E", "!/E")
    scene.spell(0, "IL OSE CA AUBAL")
    scene.do(1, Stop())
    scene.wait(10_000)
    assert scene.target == (3, 0)


def variant(spelt):
    scene = Scene("ILOSECAAUBAL/E", "O/E", variant=True)
    scene.spell(0, spelt)
    return scene


def test_d12_the_variant_is_off_by_default():
    scene = Scene("IL/E", "/E")
    scene.spell(0, "IL ")
    with refused("no_redraw"):
        scene.do(0, Redraw(scene.card(2)))


def test_d12_the_finisher_may_change_one_card_to_come():
    scene = variant("IL ")
    old = scene.card(2)
    with refused("no_redraw"):
        scene.do(1, Redraw(old))
    scene.do(0, Redraw(old))
    assert scene.card(2) != old
    assert (scene.target, scene.view(0).redrawable) == ((1, 0), ())


def test_d12_a_finished_card_is_rewritten_and_each_pile_only_once_a_round():
    scene = variant("IL OSE ")
    scene.do(0, Redraw(scene.card(0)))
    assert (scene.target, scene.points) == ((0, 0), [6, 0])
    scene.spell(0, "IL ")
    with refused("already_redrawn"):
        scene.do(0, Redraw(scene.card(0)))


def test_d12_the_next_tile_ends_the_chance():
    scene = variant("IL ")
    scene.lay(1, "O")
    assert scene.view(0).redrawable == ()


def test_d12_there_is_no_redraw_after_silence_or_after_the_last_card():
    silent = variant("IL")
    silent.wait(3000)
    assert silent.view(0).redrawable == ()
    assert variant("IL OSE CA AUBAL ").view(0).redrawable == ()
