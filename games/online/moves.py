"""A player's move, from the form that carries it to the log, or to the sentence that refuses it."""

from django.utils.translation import gettext as _

from games.matches import clock, log
from games.online import stages
from games.online.asks import Ask, not_yours
from games.online.board import board_of
from games.rules.protocol import Illegal, Malformed
from games.tables.refusals import Refusal, unreadable


def play(ask: Ask) -> None:
    match, mine = ask.match, ask.seated()
    seat = ask.named_seat() if "seat" in ask.form else mine[0]
    if seat not in mine:
        raise not_yours()
    if seat.attendance == seat.Attendance.LEFT:
        raise Refusal(_("A bot has your seat. Take it back first."), code="left")
    try:
        action = match.definition.rules.parse(ask.form)
        log.advance(match, log.Submission(seat.number, action, ask.form["request"], ask.lag))
    except Malformed as error:
        raise unreadable() from error
    except Illegal as illegal:
        raise _refusal(ask, seat.number, illegal) from illegal


def _refusal(ask: Ask, seat: int, illegal: Illegal) -> Refusal:
    if illegal.code == log.PAUSED:
        return Refusal(_("The match is paused."), code=illegal.code)
    if illegal.code == log.NOT_RUNNING:
        return Refusal(_("The match is not under way."), code=illegal.code)
    board, wait = board_of(ask.match.game), None
    if illegal.until is not None and illegal.code in board.patient:
        wait = max(1, illegal.until - clock.now(ask.match))
    message = board.explain(illegal, stages.stage(ask.match, seat))
    return Refusal(message, code=str(illegal.code), wait=wait)
