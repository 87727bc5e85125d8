from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.rules import referee
from games.rules.coffre import GAME, engine
from games.rules.coffre.actions import Buy, Drop, EndTurn, Shake, Swap, TurnUp
from games.rules.coffre.components import Card
from games.rules.coffre.state import Phase, Player
from games.rules.protocol import Move, Setup
from tests.games.rules.refusals import malformed, refused

HOUSE = GAME.house_components()
PRICE = ("red", "blue", "green")
SHOE, HAT, BAG, CROWN, OTHER_SHOE = (
    Card(100 + n, thing, PRICE) for n, thing in enumerate(["shoe", "hat", "bag", "crown", "shoe"])
)


def opening(seats=2, seed=0, **options):
    return referee.begin(engine, Setup(seats, HOUSE, options), Random(seed)).state


def table(gems=(), cards=(), row=(SHOE, HAT, BAG), phase=Phase.SHAKEN, chest=PRICE * 2):
    """Seat 0 to play, with these diamonds and cards."""
    players = (Player(gems, cards), Player())
    return replace(opening(first=0), players=players, row=row, phase=phase, chest=chest)


def play(state, *actions, seed=0):
    for action in actions:
        state = referee.play(engine, state, Move(state.turn, action), Random(seed)).state
    return state


def test_c1_three_cards_show_and_the_chest_holds_thirty_diamonds():
    view = engine.view(opening(), 0)
    assert (len(view.offers), view.face_down, view.chest) == (3, 21, 30)


def test_c2_the_youngest_starts_and_play_goes_clockwise():
    state, turns = opening(3, first=2), []
    for _ in range(4):
        turns.append(state.turn)
        state = play(state, Shake(), EndTurn())
    assert turns == [2, 0, 1, 2]


def test_c2_among_strangers_the_start_is_drawn():
    assert {opening(3, seed).turn for seed in range(20)} == {0, 1, 2}


def test_c2_the_first_player_must_be_seated():
    with malformed("not_a_number", field="first"):
        opening(2, first=2)


def test_c2_nobody_plays_out_of_turn():
    with refused("not_your_turn"):
        engine.apply(opening(first=0), Move(1, Shake()))


def test_c3_a_turn_has_exactly_one_shake():
    with refused("shake_first"):
        play(opening(), EndTurn())
    with refused("already_shaken"):
        play(opening(), Shake(), Shake())


def test_c3_the_drawer_gives_one_to_four_diamonds_by_the_house_odds():
    shaking, random = engine.apply(opening(first=0), Move(0, Shake())), Random(0)
    counts = Counter(len(engine.draw(shaking, random).gems) for _ in range(3000))
    assert {n: round(count / 300) for n, count in counts.items()} == {1: 1, 2: 3, 3: 4, 4: 2}


@pytest.mark.parametrize("chest", [(), ("red",)])
def test_c3_the_drawer_gives_no_more_than_the_chest_holds(chest):
    state = play(table(phase=Phase.TO_SHAKE, chest=chest), Shake())
    assert (state.player.gems, state.chest) == (chest, ())


@pytest.mark.parametrize("gems", [(), ("purple",), (*PRICE, "red", "blue")])
def test_c3_a_log_cannot_hold_an_impossible_shake(gems):
    with refused("not_allowed"):
        engine.apply(table(phase=Phase.SHAKING), Move(None, Drop(gems)))


def test_c3_everyone_sees_everyones_diamonds():
    assert engine.view(table(PRICE), 1).players[0].gems == PRICE


def test_c4_a_card_is_bought_by_paying_its_diamonds_into_the_chest():
    state = play(table((*PRICE, "yellow"), chest=()), Buy(HAT.id))
    assert state.players[0] == Player(("yellow",), (HAT,))
    assert state.chest == PRICE


def test_c4_buying_comes_after_the_shake_and_is_never_forced():
    with refused("shake_first"):
        play(table(PRICE, phase=Phase.TO_SHAKE), Buy(HAT.id))
    assert play(table(PRICE), EndTurn()).players[0] == Player(PRICE)


def test_c4_a_refusal_and_the_view_name_the_missing_diamonds():
    state = table(("red", "green"), row=(Card(100, "hat", ("red", "red", "blue")), SHOE, BAG))
    with refused("gems_missing", missing=("red", "blue")):
        play(state, Buy(100))
    assert engine.view(state, 0).row[0].price == [("red", True), ("red", False), ("blue", False)]


def test_c5_the_row_is_refilled_only_after_the_second_purchase_which_ends_the_turn():
    state = play(table(PRICE * 3), Buy(SHOE.id))
    assert (state.turn, state.row) == (0, (None, HAT, BAG))
    state = play(state, Buy(HAT.id))
    assert (state.turn, len(state.showing), state.row[2]) == (1, 3, BAG)


def test_c5_the_turn_ends_by_itself_when_no_second_card_can_be_bought():
    assert play(table((*PRICE, "red")), Buy(SHOE.id)).turn == 1


def test_c5_there_is_no_swapping_after_a_purchase():
    with refused("no_swap_after_purchase"):
        play(table(PRICE * 2), Buy(SHOE.id), Swap(HAT.id, "red"))


def test_c6_nobody_buys_an_object_that_they_hold():
    with refused("object_held", object="shoe"):
        play(table(PRICE, cards=(OTHER_SHOE,)), Buy(SHOE.id))


@pytest.mark.parametrize("phase", [Phase.TO_SHAKE, Phase.SHAKEN])
def test_c7_a_swap_costs_a_chosen_diamond_as_often_as_one_can_pay(phase):
    state = table(("red", "blue"), phase=phase, chest=())
    state = play(state, Swap(HAT.id, "blue"), Swap(SHOE.id, "red"))
    assert (state.player.gems, state.chest, state.phase) == ((), ("red", "blue"), phase)
    assert len(state.showing) == 3
    with refused("gems_missing"):
        play(state, Swap(BAG.id, "red"))


def test_c7_the_new_card_is_drawn_before_the_old_one_goes_back():
    state = engine.apply(table(PRICE), Move(0, Swap(HAT.id, "red")))
    with refused("not_allowed"):
        engine.apply(state, Move(None, TurnUp(HAT.id)))
    assert HAT in engine.apply(state, Move(None, engine.draw(state, Random(0)))).face_down


def test_c7_a_swap_is_suggested_when_the_chest_runs_dry_and_nothing_can_be_bought():
    assert engine.view(table(("red",), chest=()), 0).suggest_swap
    assert not engine.view(table(("red",)), 0).suggest_swap
    assert not engine.view(table(PRICE, chest=()), 0).suggest_swap


def test_c8_the_fourth_object_wins_at_once():
    state = play(table(PRICE * 2, cards=(HAT, BAG, CROWN)), Buy(SHOE.id))
    assert (engine.outcome(state).winners, engine.outcome(state).scores) == ((0,), (4, 0))
    with refused("game_over"):
        play(state, EndTurn())


def test_happenings_tell_a_purchase_in_order():
    *_, bought, began, turned = play(table(PRICE), Buy(HAT.id)).happenings
    assert (bought.kind, bought.seat, bought.card, bought.place) == ("bought", 0, HAT, 1)
    assert (began.kind, began.seat, turned.kind, turned.place) == ("turn_began", 1, "turned_up", 1)
    assert turned.number == bought.number + 2
