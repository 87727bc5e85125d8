"""What a device asks a match to do, and the checks that all of them share."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from escale.core.refusals import Refusal
from games.matches.models import Match, Seat
from games.rules.protocol import Level
from games.tables.live.pages import Form


@dataclass(frozen=True)
class MatchRequest:
    match: Match  # locked
    device: str
    form: Form
    lag: int = 0

    @property
    def mine(self) -> list[Seat]:
        return self.match.seats_of(self.device)

    def seated(self) -> list[Seat]:
        if not self.mine:
            raise Refusal(_("Only the players of this table can do that."), code="not_seated")
        return self.mine

    def named_seat(self) -> Seat:
        for seat in self.match.seating:
            if str(seat.number) == self.form.get("seat"):
                return seat
        raise Refusal(_("That seat is no longer at the table."), code="no_seat")

    def running(self) -> Match:
        if not self.match.is_running:
            raise Refusal(_("The match is not under way."), code="not_running")
        return self.match


def not_yours() -> Refusal:
    return Refusal(_("That is someone else’s seat."), code="not_yours")


def level_in(form: Form) -> Level:
    for level in Level:
        if form.get("level", "1") == str(level.value):
            return level
    raise Refusal(_("There is no bot of that level."), code="no_level", status=400)
