"""Endless work for the server. Each step is prepared here, and timed by whoever calls it."""

import secrets
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from unittest.mock import patch

from django.test import Client

from games.matches import clock, lifecycle, log, states
from games.matches.access import changing
from games.rules.protocol import Level
from games.tables.live.pages import Visitor
from games.tables.live.session import QueuedAction, Session
from games.tables.models import Table
from scoring.models import Kind, Sheet
from scoring.opening import open_sheet

Path = Iterator[Callable[[], object]]


def _seat(table: Table, devices: str) -> Callable[[int, dict[str, object]], None]:
    """Gives what a hub's job does for one seat's action: commit it, and render every page."""
    session = Session(table)
    visitors = [Visitor(device, table.code, False, "fr", "", "") for device in devices]
    session.read_updates(visitors, {})

    def act(seat: int, fields: dict[str, object]) -> None:
        form = {name: str(value) for name, value in fields.items()}
        action = QueuedAction(visitors[seat], form | {"request": secrets.token_hex(6)}, 0)
        receipts = session.perform([action])
        if (refusal := receipts[action.visitor].code) not in ("", "too_late"):
            raise ValueError(f"An action was refused: {refusal}")
        session.read_updates(visitors, receipts)

    return act


def moves() -> Path:
    """Two seats playing Diamino as the best bot would, on a clock that never makes them wait."""
    random, now = Random(1), 0
    with patch.object(clock, "wall", lambda: now):
        while True:
            match = lifecycle.open_match("diamino", "a")
            for device in "ab":
                lifecycle.add_seat(match, device=device)
            lifecycle.start(match)
            act, rules, bot = _seat(match.table, "ab"), match.definition.rules, match.definition.bot
            while not rules.outcome(state := states.state_of(match)):
                plans = [
                    (plan.at, seat, plan.action)
                    for seat in (0, 1)
                    if (plan := bot.plan(rules.view(state, seat), match.time, Level.HARD, random))
                ]
                if deadline := rules.deadline(state):
                    plans.append((deadline.at, -1, None))
                at, seat, action = min(plans)
                now = max(now + 50, match.zero + at)
                if action:
                    yield partial(act, seat, rules.dump(action))
                else:
                    with changing(match.table_id) as locked:
                        log.advance(locked)
                match.refresh_from_db()


def scores() -> Path:
    """Four phones filling fifteen rounds of a sheet."""
    for number in count():
        sheet = Sheet(opening=str(number), title="Benchmark", kind=Kind.ROUNDS)
        act = _seat(open_sheet(sheet, "a", list("ABCD")).table, "abcd")
        for row, seat in (divmod(cell, 4) for cell in range(60)):
            entry = {"do": "write", "row": row + 1, "player": seat + 1, "text": "3+6+2"}
            yield partial(act, seat, entry)


def list_pages() -> Path:
    random, client = Random(1), Client()
    while True:
        yield partial(client.get, "/ludotheque/", {"page": random.randrange(1, 300)})
