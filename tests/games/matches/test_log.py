from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection, transaction

from games.matches import editions, states
from games.matches.recent import Recent
from games.rules.protocol import Illegal, Malformed
from games.rules.registry import GAMES
from games.rules.replay import replay
from tests.games.matches.tables import fresh, play_out, started, submit, view

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("wall")]


def done(match):
    return [action["do"] for action in match.events.values_list("action", flat=True)]


def test_a_move_is_logged_with_the_draw_that_it_calls_for():
    match = started("coffre", first=0)
    submit(match, 0, do="shake")
    assert done(match) == ["turn_up"] * 3 + ["shake", "drop"]
    assert list(match.events.values_list("sequence", flat=True)) == [1, 2, 3, 4, 5]


def test_a_retried_request_is_applied_once_however_late_it_comes():
    match = started("coffre", first=0)
    submit(match, 0, "first", do="shake")
    submit(match, 0, "first", do="shake")
    for seat, action in [(0, "end_turn"), (1, "shake"), (1, "end_turn")]:
        submit(match, seat, do=action)
    submit(match, 0, "first", do="shake")
    assert done(match).count("shake") == 2
    assert view(match, 0).may_shake


def test_simultaneous_copies_of_a_request_are_applied_once():
    match = started("coffre", first=0)

    def send(_copy):
        try:
            submit(match, 0, "same", do="shake")
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(send, range(6)))
    assert done(match).count("shake") == 1


def test_an_illegal_move_writes_nothing():
    match = started("coffre", first=0)
    before = done(match), match.table.revision
    with pytest.raises(Illegal, match="not_your_turn"):
        submit(match, 1, do="shake")
    assert (done(match), fresh(match).table.revision) == before


def test_a_rolled_back_move_is_forgotten():
    match = started("coffre", first=0)
    with suppress(ZeroDivisionError), transaction.atomic():
        submit(match, 0, do="shake")
        assert not view(match, 0).may_shake
        raise ZeroDivisionError
    assert view(match, 0).may_shake


def test_a_remembered_state_catches_up_with_another_process(monkeypatch):
    match = started("coffre", first=0)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(states, "_states", Recent())
        submit(match, 0, do="shake")
    assert view(match, 0).may_end_turn


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_match_replays_from_its_log_and_records_its_outcome(game, wall):
    match = play_out(started(game), wall)
    rules = match.definition.rules
    replayed = replay(rules, match.setup, states.moves(match))
    outcome = rules.outcome(replayed)
    assert replayed == states.state_of(match)
    assert tuple(seat.score for seat in match.seating) == outcome.scores
    assert tuple(seat.number for seat in match.seating if seat.won) == outcome.winners
    assert match.due is None


def test_a_match_keeps_the_components_that_it_started_with():
    before = started("coffre")
    components = GAMES["coffre"].house_components() | {"drawer": [0, 0, 0, 1]}
    editions.choose("coffre", components)
    after = started("coffre")
    editions.choose("coffre", None)
    drawers = [
        fresh(match).setup.components["drawer"] for match in (before, after, started("coffre"))
    ]
    assert drawers == [[1, 3, 4, 2], [0, 0, 0, 1], [1, 3, 4, 2]]


def test_unplayable_components_leave_the_choice_as_it_was():
    chosen = GAMES["coffre"].house_components() | {"drawer": [0, 0, 0, 1]}
    editions.choose("coffre", chosen)
    with pytest.raises(Malformed):
        editions.choose("coffre", chosen | {"cards": []})
    assert editions.current("coffre").components == chosen
