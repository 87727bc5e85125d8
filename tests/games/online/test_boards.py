"""What every game's board must do."""

import pytest
from django.utils import translation
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.online import board_contexts
from games.online.board import BoardContext, Player, board_of
from games.online.live_page import REQUESTS
from games.rules.protocol import Illegal
from games.rules.registry import GAMES
from games.rules.replay import states
from tests.games.matches.tables import play_out, started
from tests.games.rules.playout import playout
from tests.guest import Guest, words

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("game", GAMES)]


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_refusal_has_a_sentence(game, language, wall):
    context = board_contexts.for_seat(started(game), 0)
    with translation.override(language):
        for code in GAMES[game].refusals:
            sentence = board_of(game).explain(Illegal(code, seat=1), context)
            assert len(sentence.split()) > 2
            assert "%" not in sentence


def test_every_state_of_a_match_fills_the_same_regions(game):
    rules, board = GAMES[game].rules, board_of(game)
    played = playout(game, GAMES[game].seats[-1], 0, 1)
    players = tuple(Player(seat, f"P{seat}") for seat in range(played.setup.seats))
    names = set(board.region_names(played.setup.components))
    for number, state in enumerate(states(rules, played.setup, played.moves)):
        seat = (None, *range(len(players)))[number % (len(players) + 1)]
        assert set(board.regions(BoardContext(rules.view(state, seat), players))) == names


@pytest.mark.django_db(transaction=True)  # states are remembered at each commit
def test_a_finished_match_replays_step_by_step(game, wall):
    match = started(game)
    address, guest = f"/jouer/revoir/{match.table.watch_code}", Guest("stranger")
    assert guest.get(address).status_code == 404
    play_out(match, wall)
    steps = {step: guest.get(address, {"pas": step}) for step in ("0", "9", "99999", "x")}
    shown = {step: words(response.text) for step, response in steps.items()}
    assert len({shown["0"], shown["9"], shown["99999"]}) == 3
    assert shown["x"] == shown["0"]
    assert steps["99999"].context["number"] == steps["0"].context["last"]


FIELDS = ["table", "do", "seat", "card", "tile", "slot", "colour", "level", "name", "move", "id"]
WORDS = [*REQUESTS, "lay", "buy", "swap", "pick", "0", "1", "-1", "9" * 30, "²", "\0", "%s", "a=%"]


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(form=st.dictionaries(st.sampled_from(FIELDS), st.sampled_from(WORDS) | st.text()))
def test_any_form_is_applied_or_refused_with_a_sentence(game, wall, form):
    receipt = Guest("anne").act(started(game).table.code, **form)
    assert bool(receipt["code"]) == bool(receipt["message"])
