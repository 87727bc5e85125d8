from decimal import Decimal

from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from escale.stays.leaderboard import ranking, worth
from scoring.history import Play, Result
from tests.games.matches.tables import play_out, started


def play(bots=(), lowest_wins=False, is_cooperative=False, **totals):
    best = (min if lowest_wins else max)(totals.values())
    results = [Result(name, Decimal(n), n == best, name in bots) for name, n in totals.items()]
    return Play("Game", "", "", timezone.now(), results, lowest_wins, False, is_cooperative)


def shares(played):
    return {result.name: share for result, share in worth(played)}


@given(st.lists(st.integers(-3, 9), min_size=2, max_size=15), st.booleans())
def test_a_table_of_any_size_averages_fifty(totals, lowest_wins):
    named = {f"p{seat}": total for seat, total in enumerate(totals)}
    assert sum(shares(play(lowest_wins=lowest_wins, **named)).values()) == 50 * len(totals)


def test_a_game_is_worth_the_share_of_opponents_beaten():
    assert shares(play(a=5, b=3, c=3)) == {"a": 100, "b": 25, "c": 25}
    assert shares(play(lowest_wins=True, a=5, b=0, c=-3)) == {"a": 0, "b": 50, "c": 100}


def test_second_of_ten_beats_a_win_and_a_loss_at_two():
    large = play(**{f"p{seat}": seat for seat in range(10)})
    lines = ranking(["a", "p8"], [large, play(a=1, b=0), play(a=0, b=1)])
    assert [(line.name, line.points) for line in lines] == [("p8", 63), ("a", 50)]


def test_one_lucky_game_does_not_top_a_good_week():
    week = [play(steady=1, x=0)] * 5 + [play(steady=0, lucky=1)]
    assert [line.name for line in ranking(["lucky", "steady"], week)] == ["steady", "lucky"]


def test_bots_and_cooperative_games_do_not_count():
    assert shares(play(bots=["bot"], a=9, bot=1)) == {}
    assert shares(play(bots=["bot"], a=2, b=1, bot=9)) == {"a": 100, "b": 0}
    assert shares(play(is_cooperative=True, a=2, b=1)) == {}


def test_a_team_counts_for_each_member_and_equals_share_a_rank():
    lines = ranking(["Léa", "Tom", "Zoé", "Absent"], [play(**{"léa & Tom": 2, "Zoé": 1})])
    assert [(line.rank, line.name) for line in lines] == [(1, "Léa"), (1, "Tom"), (3, "Zoé")]


def test_the_board_ranks_sheets_and_online_matches_together(stay, lea, wall):
    lea.play({"Léa": "3", "Tom": "1"})
    together = lea.fill(lea.open(winning="together"), ["1"], ["2"])
    lea.do(together, "finish", outcome="won")
    stay.phones.create(device="anne")
    match = play_out(started("coffre", "Tom", "Zoé"), wall)
    lines = {line.name: line for line in lea.get("/sejour/").context["story"].ranking}
    assert {name: line.plays for name, line in lines.items()} == {"Léa": 1, "Tom": 2, "Zoé": 1}
    assert lines[match.seats.get(won=True).name].earned == 100
