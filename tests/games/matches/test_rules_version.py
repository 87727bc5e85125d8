"""A rule changes, and the matches and recordings from before it keep the old one."""

from dataclasses import replace

import pytest

from games.matches import states
from games.matches.recent import Recent
from games.rules.coffre import engine
from games.rules.coffre.actions import Swap
from games.rules.protocol import Illegal
from games.rules.registry import GAMES
from games.rules.replay import dump_log, parse_log, replay
from tests.games.matches.tables import fresh, started, submit, view

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("wall")]


@pytest.fixture
def upgrade(monkeypatch):
    """Restart on a second version of Le Coffre, which forbids swaps."""
    first_apply = engine.apply

    def apply(state, move):
        if state.version >= 2 and isinstance(move.action, Swap):
            raise Illegal("no_swaps")
        return first_apply(state, move)

    def install():
        monkeypatch.setattr(engine, "VERSION", 2)
        monkeypatch.setattr(engine, "apply", apply)
        monkeypatch.setitem(GAMES, "coffre", replace(GAMES["coffre"], version=2))
        monkeypatch.setattr(states, "_states", Recent())

    return install


def shake_and_swap(match, seat):
    submit(match, seat, do="shake")
    state = states.state_of(fresh(match))
    swap = next(action for action in engine.legal(state, seat, 0) if isinstance(action, Swap))
    submit(match, seat, **engine.dump(swap))


def test_a_match_under_way_keeps_its_rules_and_a_new_one_gets_the_latest(upgrade):
    old = started("coffre", first=0)
    shake_and_swap(old, 0)
    submit(old, 0, do="end_turn")
    upgrade()

    shake_and_swap(old, 1)
    assert view(old, 1).may_end_turn
    with pytest.raises(Illegal, match="no_swaps"):
        shake_and_swap(started("coffre", first=0), 0)


def test_a_recording_replays_under_the_version_that_it_names(upgrade):
    def recorded(match):
        return list(dump_log(engine, fresh(match).setup, states.moves(fresh(match))))

    old = started("coffre", first=0)
    shake_and_swap(old, 0)
    lines, state = recorded(old), states.state_of(fresh(old))
    upgrade()

    assert replay(engine, *parse_log(engine, lines)) == state
    assert replay(engine, *parse_log(engine, recorded(started("coffre")))).version == 2
