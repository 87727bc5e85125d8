from dataclasses import replace
from random import Random

import pytest

from games.rules import referee
from games.rules.diamino import engine
from games.rules.diamino.actions import Contre, Deal, Draw, Pick, Ready, Stop, TimeUp
from games.rules.diamino.score import RoundScore
from games.rules.protocol import Move, Setup
from tests.games.rules.diamino.scene import HOUSE, Scene
from tests.games.rules.refusals import malformed, refused

WHOLE = "IL OSE CA AUBAL "


def opening(at=0, **options):
    state = referee.begin(engine, Setup(2, HOUSE, options), Random(0)).state
    return referee.catch_up(engine, state, at, Random(0)).state


def paused():
    scene = Scene(WHOLE.replace(" ", "") + "/E", "/E")
    scene.spell(0, WHOLE)
    scene.wait(200)
    return scene


@pytest.mark.parametrize("colour", ["green", "yellow"])
def test_d1_the_agreed_colour_picks_each_cards_entry(colour):
    for pile, card in engine.view(opening(3600, colour=colour), 0).piles:
        assert card.text in [entries[colour] for entries in HOUSE["piles"][pile]]


def test_d1_the_colour_must_be_on_the_cards():
    with malformed("not_a_choice", field="colour"):
        opening(colour="pink")


def test_d1_an_empty_pile_is_reshuffled():
    scene, seen = Scene("!" * 8 + "/E", "/E"), []
    for _ in range(8):
        seen.append(scene.state.cards[0].number)
        scene.do(0, Stop())
        scene.do(0, Pick(scene.card(0)))
    assert sorted(seen[:4]) == [0, 1, 2, 3]
    assert len(set(seen[4:7])) == 3


def test_d2_six_tiles_start_face_up_and_the_rest_is_a_reserve():
    seats = engine.view(opening(), None).seats
    assert [(len(seat.tiles), seat.reserve) for seat in seats] == [(6, 43), (6, 43)]


def test_d2_a_deal_must_use_each_seats_whole_set():
    state = replace(opening(), phase=engine.Phase.DEALING)
    with refused("not_allowed"):
        engine.apply(state, Move(None, Deal(("E" * 49,) * 2)))


def test_d2_all_tiles_go_home_between_rounds():
    scene = paused()
    scene.wait(20_000)
    assert [(len(seat.tiles), seat.reserve) for seat in scene.view().seats] == [(6, 43), (6, 43)]


def test_d3_the_countdown_turns_the_cards_from_where_to_who():
    views = [engine.view(opening(at), 0) for at in (0, 900, 1800, 2700, 3600)]
    turned = [[pile for pile, card in view.piles if card][:1] for view in views]
    assert turned == [[], ["where"], ["what"], ["action"], ["who"]]
    assert [(view.phase, view.until) for view in views[3:]] == [("countdown", 3600), ("race", None)]
    with refused("not_racing"):
        engine.apply(opening(2700), Move(0, Draw(), 2700))


def test_a_deadline_cannot_happen_early():
    with refused("not_allowed"):
        engine.apply(opening(), Move(None, TimeUp(), 899))


def test_d10_the_round_ends_when_all_lack_the_letter_and_have_no_reserve():
    scene = Scene("I/E", "A")
    scene.lay(0, "I")
    assert [seat.is_blocked for seat in scene.view().seats] == [False, True]
    scene.do(0, Draw())
    scene.wait(200)
    assert (scene.phase, scene.view().rounds[0].finished) == ("pause", False)


@pytest.mark.parametrize("special", ["*", "!"])
def test_d10_a_joker_or_a_stop_in_hand_gives_eight_more_seconds(special):
    scene = Scene("I", special)
    scene.lay(0, "I", after=0)
    scene.wait(7999)
    assert scene.phase == "race"
    scene.wait(1)
    assert scene.phase == "pause"


def test_d10_a_seat_that_keeps_the_blocked_waiting_is_blocked_after_twenty_seconds():
    scene = Scene("I/E", "A")
    scene.wait(19_000)
    scene.lay(1, "A", after=0)  # the blocked seat's own fumbling changes nothing
    scene.wait(999)
    assert not scene.view().all_blocked
    scene.wait(1)
    assert scene.view().all_blocked


def test_d10_acting_restarts_the_twenty_seconds():
    scene = Scene("/EE", "A")
    scene.do(0, Draw(), after=19_000)
    assert scene.view().until == scene.now + 20_000


def test_d10_two_absent_seats_cannot_hold_a_blocked_one_for_ever():
    scene = Scene("I", "I", "A")
    scene.wait(20_200)
    assert scene.phase == "pause"


def test_d10_absent_opponents_cannot_keep_a_countered_seat_barred():
    scene = Scene("IL", "L")
    scene.spell(0, "IL")
    scene.do(1, Contre())
    scene.lay(0, "L", after=20_000)
    assert scene.owners(0) == [0, 0]


def test_d10_a_race_that_nobody_plays_waits():
    state = opening(10**9)
    assert (state.phase, state.rounds, engine.deadline(state)) == ("race", (), None)


def test_d11_a_round_counts_letters_cards_and_jokers_with_the_unfinished_card():
    scene = Scene("ILOC", "S*")
    scene.spell(0, "IL O")
    scene.spell(1, "S* ")
    scene.lay(0, "C")
    scene.wait(200)
    (round,) = scene.view().rounds
    assert round.phrase == "Il ose ça au bal"
    assert round.scores == (RoundScore(5, 1, 0), RoundScore(1, 1, 1))
    assert scene.view().totals == (8, 1)


@pytest.mark.parametrize(("earlier", "winners"), [(0, (0,)), (9, (0, 1)), (10, (1,))])
def test_d11_the_best_total_of_four_rounds_wins_and_a_tie_is_shared(earlier, winners):
    scene = Scene(WHOLE.replace(" ", "") + "/E", "/E")
    past = replace(paused().state.rounds[0], scores=(RoundScore(0), RoundScore(earlier)))
    scene.state = replace(scene.state, rounds=(past,) * 3)
    scene.spell(0, WHOLE)
    scene.wait(200)
    outcome = engine.outcome(scene.state)
    assert (outcome.scores, outcome.winners) == ((27, 3 * earlier), winners)


def test_the_pause_ends_when_every_seat_is_ready():
    scene = paused()
    scene.do(0, Ready())
    with refused("already_ready"):
        scene.do(0, Ready())
    assert (scene.phase, scene.view().round) == ("pause", 1)
    scene.do(1, Ready())
    assert (scene.phase, scene.view().round) == ("countdown", 2)


def test_the_pause_ends_by_itself_after_twenty_seconds():
    scene = paused()
    scene.do(0, Ready(), after=19_999)
    scene.wait(1)
    assert scene.phase == "countdown"
