from collections import Counter

import pytest

from games.rules.coffre import GAME
from games.rules.coffre.components import check_components
from games.rules.protocol import Malformed
from tests.games.rules.refusals import malformed


@pytest.fixture
def box():
    return GAME.house_components()


def test_c1_no_house_colour_or_object_is_cheaper(box):
    cards = check_components(box).cards
    assert set(Counter(card.object for card in cards).values()) == {6}
    assert {len(set(card.cost)) for card in cards} == {3}
    assert set(Counter(gem for card in cards for gem in card.cost).values()) == {14, 15}
    assert set(Counter((c.object, gem) for c in cards for gem in c.cost).values()) == {3, 4}


def test_c1_a_card_may_cost_any_three_diamonds(box):
    box["cards"][0]["cost"] = ["red"] * 3
    assert check_components(box).cards[0].cost == ("red",) * 3


def test_the_chest_must_hold_thirty_diamonds(box):
    box["colours"][0]["count"] = 7
    with pytest.raises(Malformed, match="holds 30 diamonds, not 31"):
        check_components(box)


def test_every_card_must_be_payable(box):
    box["colours"][0]["count"], box["colours"][1]["count"] = 2, 10
    box["cards"][4]["cost"] = ["red"] * 3
    with malformed("card_unpayable", card=5, colour="red"):
        check_components(box)


def test_every_player_must_be_able_to_get_every_object(box):
    for card in box["cards"][:3]:
        card["object"] = "hat"
    with malformed("object_too_rare", object="shoe"):
        check_components(box)


def test_the_drawer_must_give_something(box):
    with malformed("drawer_never_gives"):
        check_components(box | {"drawer": [0, 0, 0, 0]})


def test_each_colour_has_a_shape_of_its_own(box):
    box["colours"][1]["shape"] = "heart"
    with malformed("repeated", key="heart"):
        check_components(box)
