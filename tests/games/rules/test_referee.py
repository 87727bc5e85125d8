from random import Random

from games.rules import referee
from games.rules.diamino import GAME, engine
from games.rules.diamino.actions import Contre, TimeUp
from games.rules.protocol import Move, Setup
from games.rules.replay import replay

SETUP = Setup(2, GAME.house_components())


def test_deadlines_happen_at_their_own_times_before_a_later_move():
    opened, move = referee.begin(engine, SETUP, Random(0)), Move(0, Contre(), 5000)
    step = referee.play(engine, opened.state, move, Random(0))
    assert step.moves == (*(Move(None, TimeUp(), at) for at in (900, 1800, 2700, 3600)), move)
    assert replay(engine, SETUP, opened.moves + step.moves) == step.state


def test_a_deadline_is_due_at_its_very_millisecond():
    state = referee.begin(engine, SETUP, Random(0)).state
    assert [len(referee.catch_up(engine, state, at, Random(0)).moves) for at in (899, 900)] == [
        0,
        1,
    ]
