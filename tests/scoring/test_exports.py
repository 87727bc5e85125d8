import csv
import io

import pytest

from scoring import log


def rows(response):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";"))


def download(phone, sheet, format):
    return phone.get(f"/scores/{sheet.table.code}/feuille.{format}")


def test_a_sheet_opens_in_french_excel(phone):
    sheet = phone.fill(phone.open(["Léa", 'Tom; "le" 🎲']), ["3+6", "-2,5"], ["", "0"])
    assert rows(download(phone, sheet, "csv")) == [
        ["Skyjo", "Léa", 'Tom; "le" 🎲'],
        ["Manche 1", "9", ""],
        ["Manche 2", "-2,5", "0"],
        ["TOTAL", "6,5", "0"],
        ["Rang", "1", "2"],
    ]


def test_the_diamino_export_has_points_and_round_totals(phone):
    sheet = phone.fill(phone.open(kind="diamino"), ["11", "2", "1"])
    assert [row[:2] for row in rows(download(phone, sheet, "csv"))[1:5]] == [
        ["1. Points des lettres", "11"],
        ["2. Points des cartes finies", "6"],
        ["3. Points des jokers", "-3"],
        ["TOTAL MANCHE 1", "14"],
    ]


def test_the_trackers_export_has_the_objects(phone):
    sheet = phone.open(kind="coffre")
    phone.do(sheet, "buy", player=1, object="hat")
    assert ["chapeau", "1", "0"] in rows(download(phone, sheet, "csv"))


@pytest.mark.parametrize("name", ["=1+1", "+33", "-2", "@SUM(A1)", "\t=1"])
def test_a_name_like_a_formula_stays_text(phone, name):
    sheet = phone.play(
        {name: "1", "Tom": "2"}, query="titre=%3DA1", kind="categories", categories=name
    )
    kept = f"'{name.strip()}"
    head, line, *_ = rows(download(phone, sheet, "csv"))
    assert (head, line[0]) == (["'=A1", kept, "Tom"], kept)
    assert rows(phone.get("/scores/historique.csv"))[2][1:3] == ["'=A1", kept]


def test_a_title_cannot_shape_the_files_name(phone):
    sheet = phone.open(query="titre=../Été%22%0D%0A;.exe")
    assert download(phone, sheet, "csv")["Content-Disposition"].endswith('-ete-exe.csv"')


def test_the_json_holds_the_result_and_a_log_that_replays(phone):
    sheet = phone.play({"Léa": "3+6,5", "Tom": "2"})
    data = download(phone, sheet, "json").json()
    assert data["standings"][0] == {
        "player": "1",
        "name": "Léa",
        "total": 9.5,
        "rank": 1,
        "won": True,
    }
    assert data["rows"] == [{"number": 1, "label": "Manche 1", "points": {"1": 9.5, "2": 2}}]
    assert log.replay(entry["changes"] for entry in data["log"]) == data["values"] == sheet.values
    [play] = phone.get("/scores/historique.json").json()["plays"]
    assert [(one["name"], one["total"]) for one in play["results"]] == [("Léa", 9.5), ("Tom", 2)]
