"""Talk at the table is a few fixed reactions. There is no free chat, since children play."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from escale.core.refusals import unreadable
from games.matches.models import Match
from games.online.match_requests import MatchRequest

SHOWN_FOR = timedelta(seconds=4)


@dataclass(frozen=True)
class Reaction:
    key: str
    emoji: str
    words: str

    @property
    def text(self) -> str:
        return gettext(self.words)


REACTIONS = {
    reaction.key: reaction
    for reaction in (
        Reaction("hello", "👋", gettext_noop("Hello!")),
        Reaction("bravo", "👏", gettext_noop("Well done!")),
        Reaction("laugh", "😂", gettext_noop("Ha ha!")),
        Reaction("oops", "🙈", gettext_noop("Oops!")),
        Reaction("close", "😮", gettext_noop("That was close!")),
        Reaction("thanks", "💛", gettext_noop("Thanks for the game!")),
    )
}


def react(request: MatchRequest) -> None:
    seat = request.seated()[0]
    if request.form.get("reaction") not in REACTIONS:
        raise unreadable()
    seat.reaction, seat.reacted_at = request.form["reaction"], timezone.now()
    seat.save(update_fields=["reaction", "reacted_at"])


def recent(match: Match) -> tuple[tuple[str, str, Reaction], ...]:
    """Each fresh reaction, with an id that makes a page show it once, and its author."""
    return tuple(
        (f"{seat.number}-{seat.reacted_at:%M%S%f}", seat.label, REACTIONS[seat.reaction])
        for seat in match.seating
        if seat.reacted_at and timezone.now() - seat.reacted_at < SHOWN_FOR
    )
