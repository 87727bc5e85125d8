import pytest
from django.core.cache import cache

from games.matches.models import Match
from games.rules.protocol import Level
from tests.games.matches.tables import fresh, started, view
from tests.guest import Guest

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wall")]


def opened(guest, game, **form):
    address = guest.post(f"/jouer/{game}/ouvrir", form).url
    return Match.objects.get(table__code=address.rsplit("/", 1)[1])


def labels(match):
    return [seat.label for seat in fresh(match).seating]


@pytest.fixture
def anne():
    return Guest("anne")


def test_one_request_starts_a_match_against_a_bot(anne):
    match = opened(anne, "diamino", level=3)
    assert match.is_running
    assert [(seat.device, seat.bot) for seat in match.seating] == [("anne", None), ("", 3)]


@pytest.mark.parametrize(("game", "seats"), [("coffre", 2), ("diamino", 1)])
def test_one_request_seats_two_on_a_phone_if_the_game_has_turns(anne, game, seats):
    anne.post(f"/jouer/{game}/ouvrir", {"shared": ""})
    assert [seat.device for seat in Match.objects.get().seating] == ["anne"] * seats


def test_a_name_is_remembered_for_the_next_table(anne):
    anne.act(opened(anne, "coffre").table.code, table="rename", seat=0, name="  Anne \n")
    assert labels(opened(anne, "diamino")) == ["Anne"]


def test_a_name_stays_text(anne):
    code = opened(anne, "coffre").table.code
    Guest("basile").act(code, table="sit", name='<img src=x onerror="x">🦊')
    page = anne.get(f"/t/{code}").text
    assert "&lt;img src=x onerror=&quot;x&quot;&gt;🦊" in page
    assert "<img" not in page


def test_a_long_name_is_refused_with_the_limit(anne):
    match = opened(anne, "coffre")
    assert (
        "40 caractères"
        in Guest("basile").act(match.table.code, table="sit", name="x" * 41)["message"]
    )
    assert len(labels(match)) == 1


def test_lobby_requests_sent_twice_are_applied_once(anne):
    match, basile = opened(anne, "coffre"), Guest("basile")
    for guest, form in [
        (basile, {"table": "sit", "name": "Basile"}),
        (anne, {"table": "add_bot", "seat": 2, "level": 2}),
        (anne, {"table": "share_phone", "seat": 3}),
    ]:
        assert [guest.act(match.table.code, **form)["code"] for _ in range(2)] == ["", ""]
    assert labels(match) == ["Joueur 1", "Basile", "Robot 3", "Joueur 4"]
    second = fresh(match).seating[1].pk
    for _ in range(2):
        anne.act(match.table.code, table="remove", id=second)
    assert labels(match) == ["Joueur 1", "Robot 2", "Joueur 3"]


def test_a_fifth_person_watches(anne):
    code = opened(anne, "coffre").table.code
    codes = [Guest(f"guest{n}").act(code, table="sit")["code"] for n in range(4)]
    assert codes == ["", "", "", "full"]


def test_a_match_needs_two_seats_and_takes_nobody_once_started(anne):
    code = opened(anne, "diamino").table.code
    assert anne.act(code, table="start")["code"] == "too_few"
    assert anne.act(code, table="share_phone", seat=1)["code"] == "own_phone"
    assert anne.act(code, table="start", level=1)["code"] == ""
    assert Guest("basile").act(code, table="sit")["code"] == "started"


def test_options_reach_the_rules(anne):
    match = opened(anne, "diamino")
    anne.act(match.table.code, table="choose", option="colour", value="red")
    anne.act(match.table.code, table="choose", option="variant", value="True")
    assert anne.act(match.table.code, table="choose", option="fair_time", value="False")["code"]
    anne.act(match.table.code, table="start", level=1)
    assert (view(match).colour, view(match).variant) == ("red", True)


def test_the_youngest_starts_and_is_asked_again_if_seats_move(anne):
    match = opened(anne, "coffre")
    code = match.table.code
    for seat in (1, 2):
        anne.act(code, table="add_bot", seat=seat)
    anne.act(code, table="choose", option="first", value=2)
    anne.act(code, table="remove", id=fresh(match).seating[1].pk)
    assert fresh(match).options == {}
    anne.act(code, table="choose", option="first", value=1)
    anne.act(code, table="start")
    assert view(match).turn == 1


def test_quick_match_pairs_two_people_who_wait_for_the_same_game(anne):
    waiting = opened(anne, "diamino", quick="")
    assert opened(anne, "diamino", quick="") == waiting
    assert opened(Guest("chloe"), "coffre", quick="") != waiting
    assert opened(Guest("basile"), "diamino", quick="") == waiting
    assert fresh(waiting).is_running


def test_quick_match_passes_over_someone_who_has_gone_and_over_private_tables(anne):
    gone = opened(anne, "diamino", quick="")
    cache.clear()
    private = opened(Guest("chloe"), "diamino")
    assert opened(Guest("basile"), "diamino", quick="") not in (gone, private)


def test_the_home_page_leads_back_to_a_match_until_it_is_left(anne):
    code = opened(anne, "coffre", level=1).table.code
    assert code in anne.get("/").text
    assert code not in Guest("basile").get("/").text
    anne.act(code, table="leave")
    assert code not in anne.get("/").text


def test_a_new_match_clears_only_one_that_was_never_played(anne):
    invited, played = opened(anne, "coffre"), started("coffre", "anne", Level.EASY, first=0)
    anne.act(played.table.code, do="shake")
    opened(anne, "coffre", level=1)
    latest = opened(anne, "coffre", level=1)
    assert set(Match.objects.open()) == {invited, played, latest}
