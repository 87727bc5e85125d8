from dataclasses import replace
from random import Random
from types import SimpleNamespace

from games.rules import coffre
from games.rules.protocol import Setup
from games.rules.simulation import Match, Player, simulate


def test_a_seat_sees_half_a_round_trip_late_and_is_heard_half_a_round_trip_later():
    def plan(view, now, level, random):
        due = coffre.bot.plan(view, now, level, random)
        return due and replace(due, at=now + 1000)

    steady = SimpleNamespace(plan=plan, keeps=coffre.bot.keeps)
    setup = Setup(2, coffre.GAME.house_components(), {"first": 0})
    match = Match(coffre.GAME, setup, [Player(lag=150, bot=steady), Player()], Random(0))
    match.play()
    first, second, *_ = (move for move in match.moves if move.seat == 0)
    assert (first.at, second.at, first.lag) == (1150, 2300, 150)


def test_a_match_that_stalls_is_not_counted_as_finished():
    asleep = Player(bot=SimpleNamespace(plan=lambda *_: None))
    report = simulate(coffre.GAME, [asleep, Player()], games=2, seed=0)
    assert (report.games, report.finished) == (2, 0)


def test_the_seed_decides_everything():
    first, again, other = (simulate(coffre.GAME, [Player()] * 2, 3, seed) for seed in (1, 1, 2))
    assert first == again != other
