from games.rules.diamino.actions import Contre, Diamino, Draw, Lay
from tests.games.rules.diamino.scene import Scene
from tests.games.rules.refusals import refused


def test_d3_anyone_lays_the_next_letter_card_by_card():
    scene = Scene("IO/E", "L/E")
    scene.lay(0, "I")
    scene.spell(1, "L ")
    scene.lay(0, "O")
    assert (scene.owners(0), scene.owners(1), scene.target) == ([0, 1], [0], (1, 1))


def test_d3_no_tile_goes_ahead_of_the_open_slot():
    scene = Scene("LO/E", "/E")
    with refused("slot_not_open"):
        scene.lay(0, "L", at=(0, 1))
    with refused("slot_not_open"):
        scene.lay(0, "O", at=(1, 0))


def test_d3_accents_fold_and_spaces_and_punctuation_take_no_tile():
    scene = Scene("L/E", "/E", phrase=("L’œuf âgé !", "ose", "ça", "là"))
    scene.lay(0, "L")
    words = scene.view().current.words
    assert ["".join(slot.letter + slot.mark for slot in word) for word in words] == [
        "L’OEUF",
        "AGE",
    ]
    assert [slot.slot for word in words for slot in word] == list(range(8))
    assert [(s.owner, s.value, s.is_open) for s in words[0][:2]] == [
        (0, 1, False),
        (None, None, True),
    ]


def test_d4_a_seats_tiles_are_200_ms_apart():
    scene = Scene("IL", "/E")
    scene.lay(0, "I")
    with refused("too_soon", until=scene.now + 200):
        scene.lay(0, "L", after=199)
    scene.lay(0, "L", after=1)
    assert scene.owners(0) == [0, 0]


def test_d4_a_wrong_tile_stays_in_hand_and_locks_the_seat():
    scene = Scene("IA", "/E")
    scene.lay(0, "A")
    assert (scene.hand(0), scene.owners(0), scene.last.kind) == ("IA", [], "missed")
    with refused("locked", until=scene.now + 700):
        scene.lay(0, "I", after=699)
    scene.lay(0, "I", after=1)
    assert scene.owners(0) == [0]


def test_d4_a_right_letter_is_only_late_when_the_slot_moved_on_under_the_finger():
    scene = Scene("I/E", "I/E")
    scene.lay(0, "I")
    with refused("too_late", seat=0):
        scene.lay(1, "I", at=(0, 1), after=599)
    scene.lay(1, "I", at=(0, 1), after=1)
    assert scene.last.kind == "missed"


def test_d5_a_seat_draws_one_tile_at_a_time_until_it_has_the_letter():
    scene = Scene("ABCDEF/GIH", "/E")
    scene.do(0, Draw())
    scene.do(0, Draw())
    assert scene.hand(0) == "ABCDEFGI"
    with refused("has_letter"):
        scene.do(0, Draw())


def test_d5_a_joker_or_a_stop_in_hand_does_not_forbid_drawing():
    scene = Scene("*!/A", "/E")
    scene.do(0, Draw())
    assert scene.hand(0) == "*!A"
    with refused("reserve_empty"):
        scene.do(0, Draw())


def test_d6_the_loser_of_a_slot_keeps_the_tile_and_is_told_who_won():
    scene = Scene("I/E", "IL/E")
    scene.lay(0, "I")
    with refused("too_late", seat=0):
        scene.lay(1, "I", at=(0, 0), after=10)
    scene.lay(1, "L", after=10)
    assert scene.hand(1) == "I_"


def test_the_hand_stays_still_and_a_new_tile_takes_the_first_gap():
    scene = Scene("AIB/L", "/E")
    scene.lay(0, "I")
    assert scene.hand(0) == "A_B"
    scene.do(0, Draw())
    assert scene.hand(0) == "ALB"


def test_a_tiles_id_does_not_depend_on_its_face():
    scenes = Scene("/AB", "/E"), Scene("/BA", "/E")
    for scene in scenes:
        scene.do(0, Draw())
    assert scenes[0].tile(0, "A") == scenes[1].tile(0, "B")


def test_nobody_lays_another_seats_tile_or_a_stop():
    scene = Scene("I", "!/E")
    with refused("no_such_tile"):
        scene.do(1, Lay(scene.tile(0, "I"), scene.card(0), 0))
    with refused("not_a_letter"):
        scene.lay(1, "!")


def test_d8_a_joker_stands_for_any_letter_and_costs_three():
    scene = Scene("*I/E", "/E")
    scene.lay(0, "*")
    assert (scene.target, scene.points) == ((0, 1), [-3, 0])


def test_d8_anyone_may_replace_a_joker_and_keep_it_but_no_bonus_moves():
    scene = Scene("I*/E", "L/E")
    scene.spell(0, "I* ")
    assert [(slot.slot, tile.face) for slot, tile in scene.view(1).replaceable] == [(1, "L")]
    scene.replace(1, "L", at=(0, 1))
    assert (scene.hand(1), scene.points) == ("*", [4, 1])


def test_d8_only_the_right_letter_replaces_and_only_a_joker():
    scene = Scene("*L/E", "AL*/E")
    scene.spell(0, "*L ")
    with refused("not_a_joker"):
        scene.replace(1, "L", at=(0, 1))
    with refused("not_a_letter"):
        scene.replace(1, "*", at=(0, 0))
    scene.replace(1, "A", at=(0, 0))
    assert (scene.last.kind, scene.hand(1)) == ("missed", "AL*")


def test_d8_a_joker_under_an_open_shout_can_be_countered_but_not_replaced():
    scene = Scene("I*/E", "L/E")
    scene.spell(0, "I*")
    with refused("shout_open"):
        scene.replace(1, "L", at=(0, 1))
    scene.do(1, Contre())
    assert scene.hand(0) == "*_"
    with refused("no_shout"):
        scene.do(0, Diamino())
