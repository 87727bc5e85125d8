"""One group never sees another's names, scores or tables."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from escale.core import rates
from escale.stays import lifecycle
from games.tables.models import Stay
from tests.client import Phone as Socket
from tests.escale.stays.house import arrive, open_match, read
from tests.scoring.phones import Phone


def test_the_code_may_be_typed_on_the_home_page_as_it_is_printed(stay, phone):
    typed = f"{stay.code[:4]} {stay.code[4:]}".lower()
    assert "Les cousins" in read(phone, f"/t/?code={typed}")
    assert "Les cousins" in read(phone, "/")


def test_guessing_a_stays_code_is_limited(stay, phone, monkeypatch):
    monkeypatch.setattr(rates, "time", lambda: 0)
    assert {phone.get("/s/AAAAAAAA").status_code for _ in range(20)} == {404}
    assert phone.get(f"/s/{stay.code}").status_code == 429


def test_a_code_alone_does_not_open_a_stays_table(lea, tom, phone):
    sheet, match = lea.open(), open_match(lea)
    code = sheet.table.code
    for address in [
        f"/t/{code}",
        sheet.table.get_watch_url(),
        f"/t/{code}/scene",
        f"/scores/{code}/journal/",
        f"/scores/{code}/feuille.json",
        f"/jouer/place/{match.seats.get().key}",
    ]:
        assert tom.get(address).status_code == 200
        assert phone.get(address).status_code == 404
        assert "Scannez la carte d’accueil" in read(phone, address)


def test_quick_match_pairs_within_a_stay(lea, tom, phone):
    waiting = open_match(lea, quick="")
    assert open_match(phone, quick="") != waiting
    assert open_match(tom, quick="") == waiting


def test_the_rematch_of_a_table_outside_the_stay_keeps_its_players(stay, phone, other):
    sheet = phone.play({"Ada": "1", "Eli": "2"})
    rematch = arrive(stay, phone).send(sheet, "rematch")["go"]
    assert other.get(rematch).status_code == 200


def test_a_stays_set_up_is_not_offered_to_others(lea, tom, phone, azul):
    lea.open(query="jeu=azul", kind="categories", categories="Bonus de Léa")
    assert "Bonus de Léa" in read(tom, "/scores/nouvelle/?jeu=azul")
    assert "Léa" not in read(phone, "/scores/nouvelle/?jeu=azul")


@pytest.mark.parametrize(
    "address",
    ["/", "/scores/", "/scores/nouvelle/", "/scores/historique.csv", "/jouer/", "/sejour/"],
)
def test_after_the_closing_a_shared_tablet_shows_nothing_of_the_stay(stay, lea, address):
    lea.post(f"/sejour/prenoms/{stay.guests.first().pk}/", {"is_me": ""})
    lea.play({"Léa": "3", "Tom": "1"})
    lea.open()
    open_match(lea, level=1)
    assert "Léa" in lea.get(address).text
    lifecycle.close(stay)
    assert "Léa" not in lea.get(address).text
    arrive(lifecycle.open_stay("Next", 7), lea)
    assert "Léa" not in lea.get(address).text
    assert open_match(lea).seats.get().name == ""


def test_closing_ends_the_card_the_tables_and_the_bots(stay, lea):
    card, sheet, match = f"/s/{stay.code}", lea.open(), open_match(lea, "diamino", level=1)
    assert match.due
    lifecycle.close(stay)
    assert lea.get(sheet.get_absolute_url()).cookies["stay"]["max-age"] == 0
    assert "séjour de cette table est terminé" in read(lea, sheet.get_absolute_url())
    assert [Phone().get(address).status_code for address in (card, "/s/-")] == [404, 404]
    match.refresh_from_db()
    assert (match.is_closed, match.due) == (True, None)


def test_one_stay_is_open_at_a_time(stay, host):
    response = host.post("/hote/sejours/", {"name": "Twice", "days_kept": 3})
    assert "déjà ouvert" in response.text
    assert list(Stay.objects.all()) == [stay]


def test_a_socket_that_was_open_writes_nothing_and_is_shut_once_the_stay_is_closed(site):
    prelude = "from escale.stays.lifecycle import *;"
    phone = Socket(site.port)
    phone.request("/s/" + site.shell(prelude + "print(open_stay('Cousins', 7).code)"))
    address, _page = phone.request("/scores/nouvelle/?feuille=diamino", {"players": ["A", "B"]})

    async def write_across_the_closing():
        await phone.join(address.rsplit("/", 1)[1])
        assert (await phone.act(do="write", row=1, player=1, text="5"))["code"] == ""
        with closing(sqlite3.connect(*site.data.glob("escale*.sqlite3"))) as database, database:
            # Quicker than a command, so that the action comes before the next heartbeat.
            database.execute("UPDATE tables_stay SET closed_at = opened_at")
        with pytest.raises(ConnectionError):
            await phone.act(do="write", row=1, player=2, text="6")

    asyncio.run(write_across_the_closing())
    assert phone.socket.close_code == 4000
    assert site.shell("from scoring.models import *; print(Entry.objects.count())") == "2"
