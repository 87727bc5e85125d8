"""The changeover, the labels, and what gets played."""

import re

import pytest

from escale.stays import lifecycle, usage
from escale.stays.models import MissingPiece
from games.catalogue import merging
from games.catalogue.models import Game
from games.tables.templatetags.tables import qr
from tests.escale.stays.house import open_match, read, shelve
from tests.games.matches.tables import play_out, started
from tests.guest import words

SHEETS = "/hote/sejours/etiquettes/planches/"


def changeover(stay):
    return f"/hote/sejours/{stay.pk}/rangement/"


def titles(games):
    return [game and game.title for game in games]


def test_the_changeover_lists_the_boxes_used_in_shelf_order(stay, lea, phone, host, azul):
    for title, shelf in {"Scanned": "b2", "Broken": "A7", "Homeless": "", "Idle": "A1"}.items():
        shelve(title, shelf=shelf)
    lea.open(query="jeu=azul")
    lea.open(query="jeu=homeless")
    assert lea.get("/b/scanned").url == "/ludotheque/jeux/scanned/"
    phone.get("/b/idle")
    open_match(lea, level=1)
    for _tap in range(2):
        phone.post("/piece-manquante/broken/", {"note": "Le <dé> rouge"})
    lifecycle.close(stay)
    response = host.get(changeover(stay))
    assert titles(response.context["games"]) == ["Broken", "Scanned", "Azul", "Homeless"]
    assert words(response.text).count("Le <dé> rouge") == 1


def test_ticks_and_the_list_outlive_the_erasure(stay, lea, host, azul):
    lea.open(query="jeu=azul")
    lea.open(kind="diamino")
    host.post(changeover(stay), {"game": "azul", "checked": "on"})
    lifecycle.erase(stay)
    assert "1 sur 2" in read(host, changeover(stay))
    host.post(changeover(stay), {"game": "azul"})
    assert "0 sur 2" in read(host, changeover(stay))


def test_a_missing_piece_waits_until_a_host_has_seen_to_it(stay, lea, host, azul):
    assert lea.post("/piece-manquante/azul/", {"note": " "}).context["form"].errors
    lea.post("/piece-manquante/azul/", {"note": "Léa a perdu un dé"})
    lifecycle.erase(stay)
    later = lifecycle.open_stay("Next", 7)
    assert re.search("Azul .* Il manque une pièce", read(host, changeover(later)))
    host.post("/hote/sejours/pieces/", {"settled": MissingPiece.objects.get().pk})
    assert "Azul" not in read(host, changeover(later))


def test_play_counts_are_the_same_before_and_after_the_erasure(stay, lea, phone, host, azul, wall):
    scanned, _idle = shelve("Scanned"), shelve("Idle")
    for player in (lea, lea, phone):
        player.open(query="jeu=azul")
    for code in ("azul", "scanned", "scanned"):
        lea.get(f"/b/{code}")
    stay.phones.create(device="anne")
    play_out(started("coffre"), wall)
    expected = {azul.pk: 3, scanned.pk: 1, Game.objects.get(builtin="coffre").pk: 1}
    assert usage.plays() == expected
    for step in (lifecycle.close, lifecycle.close, lifecycle.erase, lifecycle.erase):
        step(stay)
        assert usage.plays() == expected
    page = host.get("/hote/sejours/jeux-joues/").context
    assert page["most_played"][0] == (azul, 3)
    assert titles(page["never_played"]) == ["Diamino", "Idle"]


def test_a_printed_label_still_works_after_a_merge(lea, azul):
    merging.merge(azul, shelve("Twin"))
    assert lea.get("/b/twin").url == azul.get_absolute_url()


def test_labels_follow_the_shelves_with_one_for_each_copy(host, azul):
    twice, _unticked = shelve("Dobble", shelf="B2", copies=2), shelve("Idle")
    response = host.get(SHEETS, {"jeu": [azul.code, twice.code], "sauter": 19})
    first, second = map(titles, response.context["sheets"])
    assert (first, second) == ([None] * 19 + ["Dobble"] * 2, ["Azul"])
    assert qr("http://testserver/b/azul") in response.text


def test_labels_for_a_whole_shelf(host, azul):
    shelve("Idle", shelf="C1")
    [sheet] = host.get(SHEETS, {"q": "B10", "tout": 1}).context["sheets"]
    assert sheet == [azul]


@pytest.mark.parametrize("query", ["", "jeu=x", f"jeu={10**30}", "sauter=21", "q=" + "x" * 201])
def test_a_bad_selection_prints_nothing_and_says_why(host, azul, query):
    page = host.get(f"{SHEETS}?{query}").text
    assert 'class="label"' not in page
    assert 'role="alert"' in page or "cochez au moins un jeu" in page


def test_the_card_warns_of_an_address_that_no_phone_can_reach(stay, host, settings):
    def card():
        return host.get(f"/hote/sejours/{stay.pk}/carte/", headers={"Host": "127.0.0.1"}).text

    settings.ALLOWED_HOSTS = ["*"]
    assert "ne peuvent pas joindre" in card()
    settings.PUBLIC_URL = "https://jeux.example"
    assert "ne peuvent pas joindre" not in card()
    assert qr(f"https://jeux.example/s/{stay.code}") in card()
