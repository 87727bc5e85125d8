"""What every game of the registry must do. `playout.audit` says what a game brings to it."""

import json
import pickle
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from games.rules import referee
from games.rules.protocol import Illegal, Level, Malformed, Move, Setup
from games.rules.registry import GAMES
from games.rules.replay import dump_log, parse_log, replay, states
from games.rules.simulation import Player, simulate
from tests.games.rules.playout import audit, playout

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.integers().map(str),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def over_playouts(check):
    """Run `check(game, played)` on Hypothesis's playouts; one seed lets all tests share them."""

    def test(game):
        @seed(0)
        @settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(
            st.sampled_from(game.seats),
            st.sampled_from(range(len(audit(game).OPTIONS))),
            st.integers(0, 2**32),
        )
        def each(seats, options, number):
            check(game, playout(game.key, seats, options, number))

        each()

    return test


def accepts(game, state, move):
    try:
        game.rules.apply(state, move)
    except Illegal as refusal:
        code, until = refusal.code, refusal.until
    else:
        return True
    assert code in game.refusals
    assert until is None or until > move.at
    return False


def opening(game):
    setup = game.new_setup(game.seats[0])
    return referee.begin(game.rules, setup, Random(0)).state


@over_playouts
def test_games_end_with_a_winner(game, played):
    outcome = game.rules.outcome(played.last)
    assert outcome.winners
    assert {outcome.scores[seat] for seat in outcome.winners} == {max(outcome.scores)}
    assert game.rules.deadline(played.last) is None
    assert not any(game.rules.legal(played.last, s, 10**9) for s in range(played.setup.seats))


@over_playouts
def test_pieces_are_conserved(game, played):
    first, *later = map(audit(game).census, states(game.rules, played.setup, played.moves))
    assert first
    for census in later:
        assert census == first


@over_playouts
def test_listed_actions_apply_and_any_other_is_refused_with_the_state_unchanged(game, played):
    for now, state in played.sample(25):
        before = pickle.dumps(state)
        candidates = set(audit(game).candidates(state))
        for seat in range(played.setup.seats):
            listed = set(game.rules.legal(state, seat, now))
            tried = candidates | listed
            assert {a for a in tried if accepts(game, state, Move(seat, a, now))} == listed
        assert state == pickle.loads(before)


@over_playouts
def test_no_seat_can_make_a_draw_or_a_deadline_happen(game, played):
    for state, move in zip(
        states(game.rules, played.setup, played.moves), played.moves, strict=False
    ):
        if move.seat is None:
            for seat in range(played.setup.seats):
                assert not accepts(game, state, Move(seat, move.action, move.at))
        else:
            assert not accepts(game, state, Move(None, move.action, move.at))


@over_playouts
def test_a_log_written_and_read_back_replays_to_the_same_state(game, played):
    lines = list(dump_log(game.rules, played.setup, played.moves))
    assert replay(game.rules, *parse_log(game.rules, lines)) == played.last


@over_playouts
def test_time_never_runs_backwards_in_a_log(game, played):
    times = [move.at for move in played.moves]
    assert times == sorted(times)


@over_playouts
def test_a_view_leaks_nothing_hidden(game, played):
    random, changed = Random(0), False
    for _, state in played.sample(25):
        other = audit(game).redeal(state, random)
        changed |= other != state
        for seat in [None, *range(played.setup.seats)]:
            assert game.rules.view(other, seat) == game.rules.view(state, seat)
    assert changed


@over_playouts
def test_deadlines_run_out_when_everyone_leaves(game, played):
    for _, state in played.sample(5):
        for _ in range(100):
            if (due := game.rules.deadline(state)) is None:
                break
            state = referee.catch_up(game.rules, state, due.at, Random(0)).state
        assert due is None


def test_bots_finish_a_match_at_every_size_of_table(game):
    for seats in game.seats:
        players = [Player(list(Level)[seat % len(Level)], lag=70 * seat) for seat in range(seats)]
        assert simulate(game, players, games=1, seed=0).finished == 1


def test_every_version_of_the_rules_has_a_recorded_match_that_still_replays(game):
    for version in range(1, game.version + 1):
        path = Path(__file__).parent / game.key / f"recorded-v{version}.jsonl"
        *log, recorded = path.read_text(encoding="utf-8").splitlines()
        setup, moves = parse_log(game.rules, log)
        assert setup.version == version
        outcome = game.rules.outcome(replay(game.rules, setup, moves))
        assert [list(outcome.winners), list(outcome.scores)] == json.loads(recorded)


def test_a_form_gives_numbers_as_text_and_may_have_extra_fields(game):
    for action in audit(game).candidates(opening(game)):
        form = {k: str(v) if isinstance(v, int) else v for k, v in game.rules.dump(action).items()}
        assert game.rules.parse(form | {"csrfmiddlewaretoken": "x"}) == action


def test_parse_gives_an_action_or_malformed_whatever_it_is_given(game):
    state = opening(game)
    dumps = map(game.rules.dump, audit(game).candidates(state))
    shapes = list({shape["do"]: shape for shape in dumps}.values())
    near_misses = st.sampled_from(shapes).flatmap(
        lambda shape: st.fixed_dictionaries({k: st.just(v) | JSON for k, v in shape.items()})
    )

    @settings(max_examples=150, suppress_health_check=list(HealthCheck))
    @given(near_misses | JSON)
    def check(data):
        try:
            action = game.rules.parse(data)
        except Malformed:
            return
        assert game.rules.parse(json.loads(json.dumps(game.rules.dump(action)))) == action
        for seat in (0, None):
            accepts(game, state, Move(seat, action))

    check()


def test_components_with_any_one_value_spoilt_are_refused_with_a_code_or_still_open(game):
    random, house, codes = Random(0), json.dumps(game.house_components()), set()
    for _ in range(120):
        components = json.loads(house)
        _spoil(components, random)
        try:
            game.check_components(components)
        except Malformed as problem:
            codes.add(problem.code)
        else:
            state = referee.begin(
                game.rules, Setup(game.seats[0], components, version=game.version), random
            ).state
            assert game.rules.view(referee.catch_up(game.rules, state, 10**6, random).state, 0)
    assert codes
    assert codes <= set(game.problems)


def _spoil(node, random):
    key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if isinstance(node[key], dict | list) and random.random() < 0.85:
        _spoil(node[key], random)
    else:
        node[key] = random.choice([None, -1, 0, 3, 1.5, True, "", "{x}", "oui", [], [[]], {}])


def test_a_table_of_the_wrong_size_is_malformed(game):
    for seats in (game.seats[0] - 1, game.seats[-1] + 1):
        with pytest.raises(Malformed, match="seats"):
            game.rules.set_up(game.new_setup(seats))


def test_a_version_of_the_rules_that_the_engine_does_not_know_is_malformed(game):
    for version in (0, game.version + 1):
        with pytest.raises(Malformed, match="version"):
            game.rules.set_up(replace(game.new_setup(game.seats[0]), version=version))


def test_the_rule_page_exists_in_both_languages_and_names_the_house_edition(game):
    assert "édition de la maison" in game.rulebook("fr")
    assert "house edition" in game.rulebook("en-gb")
