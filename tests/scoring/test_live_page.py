import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.models import Entry, Kind, Player

MARKUP = "<img src=x onerror=alert(1)>🎲"


def pages_of(sheet):
    table = sheet.table
    return [
        *("/", "/scores/", "/scores/nouvelle/", "/scores/historique/"),
        *(table.get_absolute_url(), table.get_watch_url(), f"{table.get_watch_url()}?ecran"),
        f"/scores/{table.code}/journal/",
    ]


def test_a_sheet_is_resumed_from_the_home_page_until_it_is_finished(phone, other, sheet):
    link = f'href="{sheet.get_absolute_url()}"'
    assert link in phone.get("/").text
    assert link not in other.get("/").text
    other.get(sheet.get_absolute_url())
    assert link in other.get("/").text
    phone.write(sheet, 1, 1, "1")
    phone.do(sheet, "finish", outcome="ranked")
    assert link not in phone.get("/").text


def test_a_watcher_can_neither_write_nor_learn_the_code_that_writes(phone, other):
    sheet = phone.play({"Léa": "1", "Tom": "2"})
    phone.send(sheet, "rematch")
    watch = sheet.table.watch_code
    assert other.send(sheet, "reopen", code=watch)["code"] == "watching"
    ends = ["journal/", "feuille.json", "feuille.csv"]
    addresses = [f"/t/{watch}{end}" for end in ("", "?ecran", "/scene")]
    for address in addresses + [f"/scores/{watch}/{end}" for end in ends]:
        text = other.get(address).text
        assert "Tom" in text
        assert f"/{sheet.table.code}" not in text
        assert f"/{sheet.rematch.table.code}" not in text
        assert sheet.table.opened_by not in text
    assert "Tom" not in other.get("/scores/historique/").text


def test_only_its_owner_deletes_a_sheet_and_nothing_of_it_remains(phone, other, sheet):
    phone.write(sheet, 1, 1, "5")
    address = f"/scores/{sheet.table.code}/supprimer/"
    assert other.post(address).status_code == 403
    assert phone.post(f"/scores/{sheet.table.watch_code}/supprimer/").status_code == 403
    assert phone.post(address).status_code == 302
    assert phone.get(sheet.get_absolute_url()).status_code == 404
    assert not Player.objects.exists()
    assert not Entry.objects.exists()


@pytest.mark.parametrize("kind", Kind.values)
def test_names_stay_text_on_every_page(phone, kind):
    query = None if kind in ("diamino", "coffre") else f"titre={MARKUP}"
    sheet = phone.open([MARKUP, "{player}%s"], query, kind=kind, categories=MARKUP)
    phone.do(sheet, "first", player=1)
    pages = [phone.get(address).text for address in pages_of(sheet)]
    assert sum("&lt;img src=x" in page for page in pages) == len(pages) - 1  # no history yet
    for thing in ("shoe", "hat", "bag", "crown"):
        phone.send(sheet, "give_object", player=1, object=thing)
    phone.send(sheet, "write", row=1, player=1, text="1")
    phone.send(sheet, "finish", outcome="ranked")
    assert sheet.ended_at
    pages += [phone.get(address).text for address in pages_of(sheet)]
    assert not [page for page in pages if "<img" in page]


def test_queries_do_not_grow_with_players_rounds_or_past_games(phone):
    def counts(players, rounds):
        sheet = phone.fill(phone.open(["Léa"] * players), *[["1"] * rounds] * players)
        found = []
        for visit in [lambda: phone.write(sheet, 1, 1, "2")] + [
            lambda address=address: phone.get(address) for address in pages_of(sheet)
        ]:
            with CaptureQueriesContext(connection) as queries:
                visit()
            found.append(len(queries))
        return found

    phone.play({"Léa": "1", "Tom": "2"})
    few = counts(2, 1)
    for _ in range(4):
        phone.play({"Léa": "1", "Tom": "2"})
    assert counts(15, 2) == few
