"""When a match next needs the server: for a rule's deadline, or for a bot's plan."""

from random import Random
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from games.matches.models import Match
from games.rules.protocol import Due

became_due = Signal()  # with `due`, after the commit, so that a sleeping process can wake for it


def plan_of(match: Match, seat: int) -> Due[Any] | None:
    at, action = match.plans.get(str(seat), (None, None))
    return None if at is None else Due(at, match.definition.rules.parse(action))


def update(match: Match, state: Any, random: Random) -> None:
    """Set `plans` and `due`. Each bot is shown its own seat's view and nothing else."""
    if match.pause or not match.is_running:
        match.plans, match.due = {}, None
        return
    rules, bot = match.definition.rules, match.definition.bot
    plans: dict[str, Any] = {}
    for seat in match.seating:
        if level := seat.bot_level:
            view, plan = rules.view(state, seat.number), plan_of(match, seat.number)
            if not (plan and bot.keeps(view, plan)):
                plan = bot.plan(view, match.time, level, random)
            if plan:
                plans[str(seat.number)] = [plan.at, rules.dump(plan.action)]
    times = [at for at, _action in plans.values()]
    if deadline := rules.deadline(state):
        times.append(deadline.at)
    match.plans = plans
    match.due = due = match.zero + min(times) if times else None
    if due is not None:
        transaction.on_commit(lambda: became_due.send(Match, due=due))
