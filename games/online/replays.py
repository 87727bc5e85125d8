"""A finished match, step by step, as a watcher saw it."""

from itertools import islice
from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.matches import states
from games.matches.models import Match
from games.online.board import Player, Stage, board_of
from games.rules import replay
from games.tables import doors
from games.tables.scenes import Scene


@require_safe
def step(request: HttpRequest, code: str) -> HttpResponse:
    table, visitor = doors.admit(request, code)
    match = get_object_or_404(Match, table=table)
    if not (match.started_at and match.is_closed):
        raise Http404
    rules, board = match.definition.rules, board_of(match.game)
    moves, dice = states.moves(match), Random(0)
    after_each = islice(replay.states(rules, match.setup, moves), 1, None)
    # A step is a move with the draws that follow it.
    steps = [state for state in after_each if rules.draw(state, dice) is None]
    asked = request.GET.get("pas", "")
    number = min(int(asked), len(steps) - 1) if asked.isdecimal() and len(asked) < 9 else 0
    players = tuple(Player(seat.number, seat.label, bool(seat.bot)) for seat in match.seating)
    context = {
        "game": match.definition,
        "visitor": visitor,
        "scene": Scene(0, board.regions(Stage(rules.view(steps[number], None), players)), {}),
        "region_names": board.region_names(match.edition.components),
        "number": number,
        "last": len(steps) - 1,
    }
    return render(request, "online/replay.html", context)
