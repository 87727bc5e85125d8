from django.utils import timezone

from games.matches import editions
from games.matches.models import Match
from games.tables.models import Table


def records(phone, game=""):
    context = phone.get("/scores/historique/", {"jeu": game}).context
    bests = context["has_bests"]
    return [(r.name, r.wins, r.plays, r.best if bests else None) for r in context["records"]]


def test_wins_and_bests_by_player_and_game(phone, other):
    phone.play({"Léa": "40", "Tom": "12"}, winning="lowest")
    phone.play({"léa": "9", "Tom": "30"}, winning="lowest")
    phone.play({"Léa": "5", "Tom": "50"}, query="titre=Uno")
    phone.fill(phone.open(), ["1"], ["0"])  # not finished
    other.play({"Léa": "1", "Tom": "0"})
    assert records(phone) == [("Tom", 2, 3, None), ("Léa", 1, 3, None)]
    assert records(phone, "skyjo") == [("Tom", 1, 2, 12), ("léa", 1, 2, 9)]
    assert records(phone, "Uno") == [("Tom", 1, 1, 50), ("Léa", 0, 1, 5)]


def test_someone_who_left_has_no_result(phone, sheet):
    phone.fill(sheet, ["1"], ["2"], ["3"])
    phone.do(sheet, "leave", player=3)
    phone.do(sheet, "finish", outcome="ranked")
    assert records(phone) == [("Tom", 1, 1, 2), ("Léa", 0, 1, 1)]


def test_online_matches_count_with_games_at_the_table(phone, other):
    device = phone.play({"Léa": "20", "Tom": "25"}, kind="diamino").table.opened_by
    for ended_at in (None, timezone.now()):
        match = Match.objects.create(
            table=Table.objects.open("match", device),
            game="diamino",
            rules_version=1,
            edition=editions.current("diamino"),
            ended_at=ended_at,
        )
        match.seats.create(number=0, name="Léa", device=device, score=61, won=True)
        match.seats.create(number=1, bot=1, score=40)
    assert records(phone) == [("Tom", 1, 1, 25), ("Léa", 1, 2, 61)]
    assert f'href="{match.table.get_absolute_url()}"' in phone.get("/scores/historique/").text
    assert records(other) == []
