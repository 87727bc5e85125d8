"""What an entry costs the server, and what it sends to the pages that are open."""

import secrets

import pytest

from games.tables.live.pages import Visitor
from games.tables.live.snapshots import Snapshot
from scoring import undo
from scoring.live_page import SheetPage

SCORES = {
    "rounds": {"do": "write", "row": "1", "player": "1", "text": "31415"},
    "diamino": {"do": "write", "row": "1", "player": "1", "text": "31415"},
    "counters": {"do": "count", "player": "1", "text": "31415"},
    "coffre": {"do": "end_turn", "player": "1"},
}


def open_page(sheet, device="a", watching=False):
    return Visitor(device, sheet.table.code, watching, "fr", csrf_token="", site="")


def snapshots(sheet, *pages):
    live_page = SheetPage(sheet.table)
    return [Snapshot.of(live_page, page) for page in pages]


def enter(sheet, page, **form):
    SheetPage(sheet.table).act(page, form | {"request": secrets.token_hex(6)}, lag=0)


@pytest.mark.parametrize("kind", SCORES)
def test_a_score_takes_the_same_few_queries_and_no_html_however_many_write(
    phone, kind, django_assert_num_queries
):
    sheet = phone.open(kind=kind)
    pages = [open_page(sheet, device) for device in "abcdefghijklmno"]
    before = snapshots(sheet, *pages)
    with django_assert_num_queries(5 + 2):  # and a savepoint
        enter(sheet, pages[0], **SCORES[kind])
    with django_assert_num_queries(3):
        after = snapshots(sheet, *pages)
    for old, new in zip(before, after, strict=True):
        assert new.regions is old.regions
        assert new.facts["values"] != old.facts["values"]


def test_new_names_and_the_result_are_drawn(sheet):
    page = open_page(sheet)
    snapshots(sheet, page)
    enter(sheet, page, **SCORES["rounds"])
    enter(sheet, page, do="rename", player="1", name="Ada")
    [snapshot] = snapshots(sheet, page)
    assert "Ada" in snapshot.regions["board"]
    assert snapshot.facts["undo"][0]["label"].startswith("Ada")
    enter(sheet, page, do="finish", outcome="ranked")
    assert "Bravo, Ada" in snapshots(sheet, page)[0].regions["result"]
    enter(sheet, page, do="write", row="1", player="2", text="99999")
    assert "Bravo, Tom" in snapshots(sheet, page)[0].regions["result"]


def test_a_watcher_is_drawn_each_score_at_the_cost_of_its_line(phone, sheet):
    phone.fill(sheet, ["1"] * 5)
    address = f"{sheet.table.get_watch_url()}/scene"
    watcher = open_page(sheet, watching=True)
    snapshots(sheet, watcher)
    enter(sheet, open_page(sheet), **SCORES["rounds"])
    templates = [template.name for template in phone.get(address).templates]
    assert templates.count("scoring/_line.html") == 1
    assert "31415" in snapshots(sheet, watcher)[0].regions["board"]


def test_a_page_that_stayed_open_has_the_facts_of_one_just_opened(sheet, monkeypatch):
    monkeypatch.setattr(undo, "REACH", 3)
    page = open_page(sheet)
    for entries in (0, 1, 2, 5):
        for number in range(entries):
            enter(sheet, page, do="write", row="1", player="1", text=f"{entries}+{number}")
        assert snapshots(sheet, page)[0].facts == snapshots(sheet, open_page(sheet))[0].facts
