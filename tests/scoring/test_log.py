import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core import serializers
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from escale.core.refusals import Refusal
from games.tables.live.actions import read_form
from scoring import edits, log, standings, undo
from scoring.journal import describe
from scoring.models import Entry, Kind, Sheet
from tests.scoring.phones import Phone


def replayed(sheet):
    return log.replay(sheet.entries.values_list("changes", flat=True))


def test_a_sum_is_kept_as_typed(phone, sheet):
    phone.write(sheet, 1, 1, "3+6+2")
    assert sheet.values["cell:1:1"] == "3+6+2"


def test_an_emptied_cell_is_not_a_zero(phone, sheet):
    phone.fill(sheet, ["4"], ["0"])
    phone.write(sheet, 1, 1, "")
    assert standings.totals(sheet) == {"1": None, "2": 0, "3": None}


def test_a_request_sent_twice_counts_once(phone):
    sheet = phone.open(kind="counters")
    for _ in range(2):
        phone.do(sheet, "count", player=1, text="5", request="same")
    assert sheet.values["count:1"] == "5"


def test_a_late_copy_of_a_request_does_not_bring_its_number_back(phone, sheet):
    first = phone.write(sheet, 1, 1, "5")
    phone.write(sheet, 1, 1, "6")
    phone.do(sheet, "write", row=1, player=1, text="5", request=first)
    assert sheet.values["cell:1:1"] == "6"


def test_a_refused_request_stays_refused(phone, sheet):
    phone.do(sheet, "leave", player=3)
    late = {"row": 1, "player": 3, "text": "5", "request": "late"}
    assert phone.send(sheet, "write", **late)["message"] == "Zoé a quitté la partie."
    phone.do(sheet, "come_back", player=3)
    assert phone.send(sheet, "write", **late)["code"] == "player_left"


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_and_their_copies_each_count_once():
    sheet = Phone().open(kind="counters")

    def count(number):
        form = {"request": f"r{number // 2}", "do": "count", "player": "1", "text": "1"}
        log.record(sheet.pk, f"device{number % 3}", form)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(40)))
    sheet.refresh_from_db()
    assert sheet.values["count:1"] == "20"
    assert list(sheet.entries.values_list("number", flat=True)) == list(range(1, 22))


def test_two_edits_of_a_cell_are_both_kept_and_the_first_writer_is_told(phone, other, sheet):
    phone.write(sheet, 1, 1, "5")
    other.write(sheet, 1, 2, "8")
    assert phone.facts(sheet)["overwritten"] == []
    other.write(sheet, 1, 1, "6")
    [told] = phone.facts(sheet)["overwritten"]
    assert told["label"] == "Léa, Manche 1\xa0: 5 → 6"
    assert told["mine"] == {"do": "write", "player": "1", "row": 1, "text": "5"}
    assert other.facts(sheet)["overwritten"] == []
    journal = phone.get(f"/scores/{sheet.table.code}/journal/").text
    assert re.search(r"Léa, Manche 1\xa0: 5\s*<", journal)
    assert told["label"] in journal


def test_after_an_undo_it_is_the_author_of_the_number_on_show_who_is_told(phone, other, sheet):
    phone.write(sheet, 1, 1, "5")
    other.write(sheet, 1, 1, "6")
    other.step(sheet, "undo")
    phone.write(sheet, 1, 1, "7")
    assert other.facts(sheet)["overwritten"] == []


def test_writing_the_same_number_or_over_ones_own_tells_nobody(phone, other, sheet):
    phone.write(sheet, 1, 1, "4")
    phone.write(sheet, 1, 1, "5")
    other.write(sheet, 1, 1, "5")
    assert phone.facts(sheet)["overwritten"] == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"text": "douze"}, "Tapez un nombre"),
        ({"text": "3++"}, "Il manque un nombre"),
        ({"text": "99999999999"}, "1 000 000 000"),
        ({"row": 201}, "200 manches"),
        ({"row": "x"}, "Cette ligne n’existe pas"),
        ({"player": 9}, "pas dans la partie"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(phone, sheet, fields, words):
    phone.write(sheet, 1, 1, "5")
    before = sheet.values
    receipt = phone.send(sheet, "write", **{"row": 1, "player": 1, "text": "6"} | fields)
    assert words in receipt["message"]
    assert sheet.values == before


def test_a_counter_stops_at_the_limit(phone):
    sheet = phone.open(kind="counters")
    phone.do(sheet, "count", player=1, text="1000000000")
    assert phone.send(sheet, "count", player=1, text="1")["code"] == "too_large"


def test_a_full_log_names_its_limit(phone, sheet, monkeypatch):
    monkeypatch.setattr(log, "MAX_ENTRIES", 2)
    phone.write(sheet, 1, 1, "5")
    assert "au plus 2 saisies" in phone.send(sheet, "reopen")["message"]


def test_no_name_enters_the_log(phone):
    sheet = phone.open(["Léa", "Tom"], kind="coffre")
    phone.do(sheet, "join", name="Hugo")
    phone.do(sheet, "rename", player=2, name="Thomas")
    assert "Léa" in phone.send(sheet, "end_turn", player=2)["message"]
    stored = json.dumps([sheet.values, *Entry.objects.values()], default=str, ensure_ascii=False)
    assert not [name for name in ("Léa", "Tom", "Thomas", "Hugo") if name in stored]


def test_sheets_stored_in_the_first_format_still_read(phone):
    for stored in serializers.deserialize(
        "json", Path(__file__).with_name("format_1.json").read_text()
    ):
        stored.save()
    found = {}
    for sheet in Sheet.objects.all():
        assert replayed(sheet) == sheet.values
        for page in (sheet.get_absolute_url(), f"/scores/{sheet.table.code}/journal/"):
            assert phone.get(page).status_code == 200
        found[sheet.kind] = [float(total) for total in standings.totals(sheet).values()]
    assert found == {
        "diamino": [14, 9],
        "rounds": [-1.5, 12],
        "categories": [3, 7],
        "counters": [5, -2],
        "coffre": [1, 0],
    }


JUNK = st.text(max_size=6)
FIELDS = st.fixed_dictionaries(
    {
        "player": st.sampled_from("1112234") | JUNK,
        "row": st.sampled_from("1123") | JUNK,
        "text": st.sampled_from(["4", "3+2", "", "-1,5"]) | JUNK,
        "diamonds": st.sampled_from("0345") | JUNK,
        "object": st.sampled_from(["hat", "shoe", "bag", "crown", "cat"]),
        "outcome": st.sampled_from(["ranked", "won"]),
        "detailed": st.sampled_from("01"),
        "name": JUNK,
    }
)


@pytest.mark.parametrize("kind", Kind.values)
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_whatever_is_sent_the_log_replays_to_the_sheet(phone, kind, data):
    actions = st.sampled_from([*edits.EDITORS[kind], "undo", "redo", "open", ""])
    with transaction.atomic():
        sheet = phone.open(["Léa", "Tom", "Zoé"], kind=kind, categories="Or\nBlé")
        for number in range(12):
            device, do = data.draw(st.sampled_from("ab")), data.draw(actions)
            steps = getattr(undo.stacks(sheet, undo.recent(sheet), device), do, [])
            fields = {"do": do, "request": number, "target": steps[-1].request if steps else ""}
            before, is_refused = sheet.values, False
            try:
                log.record(sheet.pk, device, read_form(fields | data.draw(FIELDS)))
            except Refusal:
                is_refused = True
            sheet = Sheet.objects.get(pk=sheet.pk)
            assert not is_refused or sheet.values == before
        assert replayed(sheet) == sheet.values
        assert all(describe(sheet, entry) for entry in sheet.entries.all())
        assert phone.get(sheet.get_absolute_url()).status_code == 200
        transaction.set_rollback(True)
