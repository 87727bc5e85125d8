"""What players do before a match starts: sit, bring bots, choose options."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.matches import lifecycle
from games.matches.models import Match, Seat
from games.online import stages
from games.online.asks import Ask, level_in, not_yours
from games.online.board import Option, board_of
from games.tables.models import Guest
from games.tables.names import clean_name
from games.tables.refusals import Refusal


def usual_name(device: str) -> str:
    """Its owner's name in a stay, or else the name that this device last played under."""
    if owner := Guest.objects.filter(phones__device=device).first():
        return owner.name
    last = Seat.objects.filter(device=device).order_by("-match_id", "number").first()
    return last.name if last else ""


def unseated_guests(match: Match) -> list[str]:
    guests = match.table.stay.guests.all() if match.table.stay else []
    seated = {seat.name for seat in match.seating}
    return [guest.name for guest in guests if guest.name not in seated]


def optional_name(typed: str) -> str:
    return clean_name(typed) if typed.strip() else ""


def options_of(match: Match) -> Sequence[Option]:
    return board_of(match.game).options(match.edition.components, stages.players(match))


def has_room(match: Match) -> bool:
    return len(match.seating) < match.definition.seats[-1]


def _waiting(ask: Ask) -> Match:
    if ask.match.started_at or ask.match.is_closed:
        raise Refusal(_("The match has already started."), code="started")
    return ask.match


def _free_seat(ask: Ask) -> Match:
    if not has_room(_waiting(ask)):
        raise Refusal(_("The table is full. You can watch."), code="full")
    return ask.match


def _was_added(ask: Ask) -> bool:
    """A request names the seat that it adds, so that sent twice it adds one."""
    return any(str(seat.number) == ask.form.get("seat") for seat in ask.match.seating)


def sit(ask: Ask) -> None:
    if not ask.mine:
        name = optional_name(ask.form.get("name", ""))
        lifecycle.add_seat(_free_seat(ask), device=ask.device, name=name)


def share_phone(ask: Ask) -> None:
    ask.seated()
    if not board_of(ask.match.game).whose_turn:
        raise Refusal(_("In this game each player needs a phone."), code="own_phone")
    if not _was_added(ask):
        name = optional_name(ask.form.get("name", ""))
        lifecycle.add_seat(_free_seat(ask), device=ask.device, name=name)


def add_bot(ask: Ask) -> None:
    ask.seated()
    if not _was_added(ask):
        lifecycle.add_seat(_free_seat(ask), bot=level_in(ask.form))


def rename(ask: Ask) -> None:
    seat = ask.named_seat()
    if seat not in ask.seated():
        raise not_yours()
    seat.name = optional_name(ask.form.get("name", ""))
    seat.save(update_fields=["name"])


def may_remove(match: Match, device: str, seat: Seat) -> bool:
    is_theirs_to_clear = bool(seat.bot) or not seat.is_here or device == match.table.opened_by
    return seat.device == device or (bool(match.seats_of(device)) and is_theirs_to_clear)


def remove(ask: Ask) -> None:
    """By the seat's id, since numbers move up: sent twice, it must not remove the next one."""
    match = _waiting(ask)
    for seat in [seat for seat in match.seating if str(seat.pk) == ask.form.get("id")]:
        if not may_remove(match, ask.device, seat):
            raise not_yours()
        before = options_of(match)
        lifecycle.remove_seat(match, seat)
        # An option that names a seat would now name another.
        kept = {option.name for option in options_of(match) if option in before}
        match.options = {name: value for name, value in match.options.items() if name in kept}
        match.save(update_fields=["options"])


def choose(ask: Ask) -> None:
    ask.seated()
    match = _waiting(ask)
    for option in options_of(match):
        for value, _label in option.choices:
            if (option.name, str(value)) == (ask.form.get("option"), ask.form.get("value")):
                match.options.pop(option.name, None)
                match.options |= {} if value is None else {option.name: value}
                match.save(update_fields=["options"])
                return
    raise Refusal(_("That choice is no longer offered."), code="no_option")


def start(ask: Ask) -> None:
    """With a `level`, bots of that level take the seats that a match cannot do without."""
    ask.seated()
    match, fewest = ask.match, ask.match.definition.seats[0]
    if match.started_at:
        return
    while "level" in ask.form and len(match.seating) < fewest:
        lifecycle.add_seat(match, bot=level_in(ask.form))
    if len(_waiting(ask).seating) < fewest:
        raise Refusal(_("Invite someone or add a bot first."), code="too_few")
    lifecycle.start(match)
