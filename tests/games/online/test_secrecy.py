"""Nobody is sent what is hidden, and nobody acts for another seat."""

from random import Random

import pytest

from games.matches import states
from games.online.live_page import REQUESTS
from games.rules.registry import GAMES
from games.tables.live import presence
from tests.games.matches.tables import fresh, play_out, started
from tests.games.rules.playout import audit
from tests.guest import Guest

pytestmark = pytest.mark.django_db

DEVICES = ("device-of-anne", "device-of-basile")


@pytest.fixture
def steady_tokens(monkeypatch):
    monkeypatch.setattr("django.middleware.csrf._get_new_csrf_string", lambda: "a" * 32)


def sent(match, device, code):
    """Every kind of answer: the page, a scene (as the socket sends it), and refusals."""
    guest = Guest(device)
    refused = [
        guest.post(f"/t/{code}/act", form | {"request": "r"}, headers={"HX-Request": "true"})
        for form in ({"do": "buy", "card": 999}, {"do": "pick", "card": 999})
    ]
    pages = [
        guest.get(f"/t/{code}"),
        guest.get(f"/t/{code}/scene"),
        guest.get(f"/jouer/revoir/{code}"),
    ]
    return [response.text for response in pages + refused]


def visitors(match):
    code, watch_code = match.table.code, match.table.watch_code
    return [(DEVICES[0], code), (DEVICES[1], code), ("stranger", code), ("stranger", watch_code)]


def anonymous(game):
    match = started(game, *DEVICES)
    match.seats.update(name="")
    presence.mark(match.table_id, DEVICES, 3600)
    return match


@pytest.mark.usefixtures("steady_tokens")
@pytest.mark.parametrize("game", GAMES)
def test_no_byte_sent_depends_on_what_is_hidden(game, wall, monkeypatch):
    match = anonymous(game)
    for moves in (0, 5, 9):
        match = play_out(match, wall, moves)
        real = states.state_of(match)
        other = audit(match.definition).redeal(real, Random(moves))
        assert other != real
        before = [sent(match, *visitor) for visitor in visitors(match)]
        with monkeypatch.context() as patch:
            patch.setattr(states, "state_of", lambda match, other=other: other)
            assert [sent(match, *visitor) for visitor in visitors(match)] == before


@pytest.mark.parametrize("game", GAMES)
def test_devices_and_the_links_of_other_seats_are_never_sent(game, wall):
    match = play_out(anonymous(game), wall, 5)
    for device, code in visitors(match):
        text = "".join(sent(match, device, code))
        assert "device-of" not in text
        assert [seat.device for seat in match.seating if seat.key in text] == [
            seat.device for seat in match.seats_of(device)
        ]
        assert (match.table.code in text) == (code == match.table.code)


def snapshot(match):
    match = fresh(match)
    return match.length, match.pause, match.options, match.is_closed, list(match.seats.values())


@pytest.mark.parametrize("asked", ["", *REQUESTS])
def test_a_stranger_or_a_watcher_changes_nothing(asked, wall):
    match = started("coffre", first=0)
    before = snapshot(match)
    form = {
        "table": asked,
        "do": "shake",
        "seat": 0,
        "id": match.seating[0].pk,
        "reaction": "hello",
    }
    assert Guest("stranger").act(match.table.code, **form)["code"]
    assert Guest("anne").act(match.table.watch_code, **form)["code"] == "watching"
    assert snapshot(match) == before


def test_a_player_cannot_act_for_another_seat_or_for_chance(wall):
    match = started("coffre", first=0)
    before, basile, code = snapshot(match), Guest("basile"), match.table.code
    assert basile.act(code, do="shake", seat=0)["code"] == "not_yours"
    assert basile.act(code, table="rename", seat=0, name="Me")["code"] == "not_yours"
    assert basile.act(code, do="shake")["code"] == "not_your_turn"
    assert Guest("anne").act(code, do="turn_up", card=1)["code"] == "not_allowed"
    assert snapshot(match) == before


def test_a_cookie_that_we_did_not_sign_names_no_device(wall):
    match, forger = started("coffre", first=0), Guest()
    forger.cookies["device"] = "anne"
    assert forger.act(match.table.code, do="shake")["code"] == "not_seated"
