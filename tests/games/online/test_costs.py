"""What a move costs in queries, bytes and garbage. Times are the benchmark's business."""

import gc
import weakref

import pytest

from games.matches.access import changing
from games.tables.live import actions, pages, snapshots
from games.tables.live.pages import Visitor
from tests.games.matches.tables import play_out, started, view

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("moves_before", [1, 150])
def test_a_move_takes_the_same_few_queries_early_and_late(
    wall, moves_before, django_assert_num_queries
):
    match = play_out(started("diamino"), wall, 4 + moves_before)
    while not any(view(match, seat).may_draw for seat in (0, 1)):
        match = play_out(match, wall, 1)
    table, device = match.table, "anne" if view(match, 0).may_draw else "basile"
    visitor = Visitor(device, table.code, False, "fr", "token", "http://site")
    table.refresh_from_db()
    before = snapshots.Snapshot.of(pages.for_table(table), visitor)

    with django_assert_num_queries(6):  # BEGIN and COMMIT among them
        assert not actions.perform(table, visitor, {"do": "draw", "request": "r"}).code
    table.refresh_from_db()
    with django_assert_num_queries(0):
        after = snapshots.Snapshot.of(pages.for_table(table), visitor)
    assert len(snapshots.message(after, before).encode()) < 1500


def test_a_change_frees_the_match_before_it_without_the_collector(wall):
    table_id = play_out(started("diamino"), wall, 5).table_id
    with changing(table_id) as match:
        before = weakref.ref(match)
    gc.disable()
    try:
        with changing(table_id) as match:
            pass
        assert before() is None
    finally:
        gc.enable()
