import pytest

from games.catalogue import limits
from games.catalogue.lists import export
from games.catalogue.models import Game, Sighting
from tests.games.catalogue import files

ROWS = [
    ["Code", "Titre", "Joueurs", "Âge", "Durée", "Étagère"],
    ["phare", "L'Été à la pêche", "2-4", "8+", "30", "A1"],
    ["gnome", "Gnomes; fées, etc.", "3 à 6", "dès 5 ans", "1h30", "Grenier"],
]
TYPED = [["Inventaire"], ROWS[0], [*ROWS[1][:2], ("date", 45384), 8, 30, "A1"], ROWS[2]]
EXPECTED = [
    ("phare", "L'Été à la pêche", 2, 4, 8, 30, "A1"),
    ("gnome", "Gnomes; fées, etc.", 3, 6, 5, 90, "Grenier"),
]


def text(rows=ROWS, separator=";", end="\r\n"):
    return "".join(separator.join(f'"{cell}"' for cell in row) + end for row in rows)


def imported():
    names = ("code", "title", "min_players", "max_players", "min_age", "max_minutes", "shelf")
    return list(Game.objects.filter(builtin="").values_list(*names))


SAVED = {
    **{
        f"{name}.csv": text().encode(name) for name in ("utf-8-sig", "cp1252", "mac_roman", "cp850")
    },
    "utf-16.txt": text(separator="\t").encode("utf-16"),
    "no-mark.tsv": text(separator="\t").encode("utf-16-le"),
    "twice-encoded.csv": text().encode().decode("cp1252").encode(),
    "commas.csv": text(separator=",", end="\r"),
    "bars.csv": text(separator="|", end="\n"),
    "sep.csv": "sep=;\n" + text(),
    "titled.csv": text([["Jeux"], [], ["", ""], ROWS[0], ROWS[1], [""] * 6, ROWS[0], ROWS[2]]),
    "units.csv": text([ROWS[0], ["", "", "", "(ans)", "(min)", ""], *ROWS[1:], ["---"]]),
    "id.csv": text([["ID", *ROWS[0][1:], "Prix"], *ROWS[1:], [""] * 6 + ["45"]]),
    "total.csv": text([*ROWS, ["Total", "2"]]),
    "reversed.csv": text([row[::-1] for row in ROWS]),
    "english.csv": text(
        [["CODE", "name", "Number of Players", "min_age", "Time (min)", "LOCATION"], *ROWS[1:]]
    ),
    "two-columns.csv": "Réf.;Nom du jeu;Joueurs mini;max;Age mini;Durée (h);Rayon\n"
    'phare;L\'Été à la pêche;2;4;8;0,5;A1\ngnome;"Gnomes; fées, etc.";3;6;5;1,5;Grenier',
    "capitals.csv": text([["CODE", "NOMJEU", "NBJOUEURS", "AGEMINI", *ROWS[0][4:]], *ROWS[1:]]),
    "book.xlsx": files.xlsx(TYPED),
    "book.xls": files.xls(TYPED),
    "book.ods": files.ods(Lisez=[["Prêts en cours", "aucun"]], Salon=ROWS[:2], Grenier=ROWS[::2]),
    "lists.zip": files.archive({"a/jeux.csv": text(), "__MACOSX/._jeux.csv": "x"}),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_list_gives_the_same_games_however_it_was_saved(bring, name):
    report = bring({name: SAVED[name]})
    assert (imported(), report.added, report.failed) == (EXPECTED, 2, 0)


def test_a_doubtful_cell_is_left_unknown_and_named_by_row_and_column(bring):
    report = bring("Mes jeux\n\nTitre;Nb de joueurs;Âge\nPhare;beaucoup;8\n")
    [problem] = report.problems
    assert (problem["row"], problem["column"], report.failed) == (4, "Nb de joueurs", 0)
    assert "beaucoup" in problem["message"]
    assert imported() == [("jeu-phare", "Phare", None, None, 8, None, "")]


def test_a_range_that_became_a_date_is_restored_and_reported(bring):
    [problem] = bring("Titre;Joueurs\nPhare;02-avr\n").problems
    assert "2 à 4" in problem["message"]


def test_the_report_tells_duplicates_from_failures(bring):
    report = bring(
        "Code;Titre;Étagère\na;Phare;A1\na;Phare;B2\na;Autre;\nb;;C3\nc;Trop;de;cellules\n"
    )
    assert (report.added, report.duplicates, report.failed) == (1, 1, 3)
    assert [line["row"] for line in report.problems] == [4, 5, 6]
    assert Game.objects.values_list("copies", "shelf").get(code="a") == (2, "A1, B2")


def test_an_open_quote_does_not_swallow_games_in_silence(bring):
    report = bring('Titre;Joueurs\n"Phare;2\nGnomes;3\nMoulin;4\n')
    assert (report.added, report.failed) == (0, 1)


@pytest.mark.parametrize("content", ["Boîte;Combien\nPhare;2\n", "Phare;2-4;8\nGnomes;3;5\n"])
def test_unknown_headings_import_nothing_and_say_what_to_do(bring, content):
    report = bring(content)
    assert imported() == []
    assert "associez les colonnes" in report.problems[0]["message"]


def test_a_bgg_collection_keeps_owned_games_with_their_stats(bring):
    item = """<item objectid="%s" subtype="boardgame"><name>%s</name><status own="%s"/>
        <stats minplayers="2" maxplayers="0" playingtime="40"/></item>"""
    report = bring({"c.xml": f"<items>{item % (7, 'Phare', 1)}{item % (8, 'Rêvé', 0)}</items>"})
    assert (imported(), report.skipped) == ([("bgg-7", "Phare", 2, None, None, 40, "")], 1)


@pytest.mark.parametrize(
    ("number", "year"),
    [*((f"75{mark}423", f"2{mark}024") for mark in " \u202f,."), ("7,5423E+04", "2.024E+03")],
)
def test_a_spreadsheets_number_format_does_not_make_another_game(bring, number, year):
    bring("objectid;name;year\n75423;Phare;2024\n")
    report = bring(f"objectid;name;year\n{number};Phare;{year}\n")
    assert (report.unchanged, report.problems) == (1, [])


def test_a_formulas_error_is_no_code_and_no_shelf(bring):
    report = bring("Code;Titre;Étagère\n#REF!;Phare;#VALEUR!\n#REF!;Moulin;#DIV/0!\nNaN;Nan;#4\n")
    assert report.failed == 0
    assert [(game[0], game[-1]) for game in imported()] == [
        ("jeu-moulin", ""),
        ("jeu-nan", "#4"),
        ("jeu-phare", ""),
    ]


def test_an_expansion_finds_its_base_game(bring):
    bring("Titre;Type\nPhare - Tempête;extension\nPhare;basegame\n")
    assert Game.objects.get(is_expansion=True).base.title == "Phare"


@pytest.mark.parametrize("form", ["csv", "json"])
def test_an_export_imports_again_here_and_on_a_new_site(bring, form):
    bring(
        "Code;Titre;Joueurs;Âge;Durée;Année;Notes;Base;Auteurs;Autres titres\n"
        'a;=1+1;8+;18 mois;90+;-3000;"Deux\nlignes";;"Un, Deux";Vert, jaune\n'
        "b;'@b;2;;<30;;;a;;\n;Sans code;2-4;;;;;;;\n"
    )
    bring("id;nom\n7;Numéroté\n")
    before = list(export.records())
    exported = {f"export.{form}": "".join(getattr(export, f"as_{form}")())}
    assert bring(exported).unchanged == len(before) == 4
    Game.objects.filter(builtin="").delete()
    Sighting.objects.all().delete()
    assert bring(exported).problems == []
    assert list(export.records()) == before


def test_an_export_gives_a_spreadsheet_no_formula(bring):
    bring("Titre;Année;Étagère\n=SOMME(A1);-500;@cave\n")
    row = list(export.as_csv())[1].split(",")
    assert {"'=SOMME(A1)", "-500", "'@cave"} <= set(row)


def test_a_list_past_its_row_limit_brings_nothing(bring, monkeypatch):
    monkeypatch.setattr(limits, "LIST_ROWS", 3)
    assert bring("Titre\na\nb\nc\n").added == 3
    report = bring("Titre\ne\nf\ng\nh\n")
    assert (report.added, report.failed) == (0, 1)
