"""What the Coffre page says, in words short enough to be spoken to a four-year-old."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.online.board import BoardContext
from games.online.boards.coffre import pictures
from games.rules.coffre.actions import Refusal
from games.rules.coffre.state import Happening, Kind, Phase
from games.rules.coffre.view import View
from games.rules.protocol import Illegal


def _colours(context: BoardContext[View], gems: Iterable[str]) -> str:
    known = pictures.gems(context.view.components, context.language)
    return ", ".join(known[gem].name for gem in gems)


def prompt(context: BoardContext[View]) -> tuple[str, str]:
    """The step, which first-time hints follow, and its sentence."""
    view = context.view
    if view.phase is Phase.OVER:
        step, text = "wait", _("%(name)s wins!")
    elif view.seat != view.turn:
        step, text = "wait", _("%(name)s is playing…")
    elif view.may_shake:
        step, text = "shake", _("%(name)s, shake the chest!")
    elif any(offer.may_buy for offer in view.offers):
        step, text = "buy", _("Tap the card that shines!")
    elif view.suggest_swap:
        step, text = "swap", _("Nothing to buy: try a swap!")
    else:
        step, text = "pass", _("Keep your diamonds for next time.")
    return step, text % {"name": context.name(view.turn)}


def news(context: BoardContext[View]) -> tuple[tuple[Happening, str], ...]:
    told = ((happening, _tell(happening, context)) for happening in context.view.happenings)
    return tuple(line for line in told if line[1])


def _tell(happening: Happening, context: BoardContext[View]) -> str:
    count = len(happening.gems)
    match happening.kind:
        case Kind.SHOOK if not count:
            text = _("The chest is empty!")
        case Kind.SHOOK:
            text = ngettext(
                "%(count)d diamond for %(name)s!", "%(count)d diamonds for %(name)s!", count
            )
        case Kind.BOUGHT:
            text = _("%(name)s wins a treasure: %(thing)s!")
        case Kind.SWAPPED:
            text = _("%(name)s swaps a card.")
        case Kind.WON:
            text = _("%(name)s wins!")
        case _:
            return ""
    card = happening.card
    thing = (
        pictures.objects(context.view.components, context.language)[card.object].name
        if card
        else ""
    )
    return text % {"name": context.name(happening.seat), "count": count, "thing": thing}


def explain(illegal: Illegal, context: BoardContext[View]) -> str:
    sentence = {
        Refusal.GAME_OVER: _("The match is over."),
        Refusal.NOT_ALLOWED: _("That is not a move that a player can make."),
        Refusal.NOT_YOUR_TURN: _("Wait for your turn: %(name)s is playing."),
        Refusal.ALREADY_SHAKEN: _("Just one shake a turn."),
        Refusal.SHAKE_FIRST: _("Shake the chest first!"),
        Refusal.CARD_GONE: _("That card has just been changed."),
        Refusal.OBJECT_HELD: _("You already have that treasure."),
        Refusal.GEMS_MISSING: _("You still need: %(missing)s."),
        Refusal.NO_SWAP_AFTER_PURCHASE: _("No swapping after buying."),
    }[Refusal(illegal.code)]
    view = context.view
    missing = [gem for gem in illegal.details.get("missing", ()) if gem in view.players[0].purse]
    return sentence % {"name": context.name(view.turn), "missing": _colours(context, missing)}
