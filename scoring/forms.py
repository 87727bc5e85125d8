"""The set-up of a new sheet."""

import hashlib
import secrets
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from escale.core.refusals import Refusal
from games.rules.protocol import Malformed
from games.rules.registry import GAMES
from games.tables import names
from games.tables.models import Guest
from scoring import opening, reasons, suggestions, sums
from scoring.models import BUILTIN, MAX_CATEGORIES, SEATS, Kind, Sheet, Winning
from scoring.subjects import Subject


class NewSheetForm(forms.Form):
    opening = forms.CharField(widget=forms.HiddenInput, required=False)
    players = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    draw = forms.BooleanField(required=False)
    mode = forms.ChoiceField(
        label=gettext_lazy("What shall we follow?"),
        choices=[
            ("simple", gettext_lazy("Turns and objects")),
            ("detailed", gettext_lazy("Diamonds too")),
        ],
        widget=forms.RadioSelect,
    )
    kind = forms.ChoiceField(
        label=gettext_lazy("How is it counted?"),
        choices=[choice for choice in Kind.choices if choice[0] not in BUILTIN],
        widget=forms.RadioSelect,
    )
    categories = forms.CharField(
        label=gettext_lazy("Categories, one a line"),
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    winning = forms.ChoiceField(
        label=gettext_lazy("Who wins?"), choices=Winning.choices, widget=forms.RadioSelect
    )
    target = forms.CharField(
        label=gettext_lazy("Score that ends the game (optional)"),
        required=False,
        widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
    )

    FIELDS_OF_GAMES = {
        "": ("opening", "players", "draw", "kind", "categories", "winning", "target"),
        "diamino": ("opening", "players"),  # everyone plays at once
        "coffre": ("opening", "players", "mode"),  # the youngest starts
    }

    def __init__(self, data: QueryDict | None, subject: Subject, device: str) -> None:
        self.subject, self.device = subject, device
        self.seats = GAMES[subject.builtin].seats if subject.builtin else SEATS
        super().__init__(data, initial=None if data else self._as_last_time(), label_suffix="")
        self.fields = {name: self.fields[name] for name in self.FIELDS_OF_GAMES[subject.builtin]}

    def _as_last_time(self) -> dict[str, Any]:
        last = suggestions.last_set_up(self.device, self.subject) or Sheet(kind=Kind.ROUNDS)
        players = suggestions.last_players(self.device)
        return {
            "opening": secrets.token_hex(8),
            "players": players if len(players) in self.seats else [],
            "mode": "detailed" if last.values.get("tracker", {}).get("detailed") else "simple",
            "kind": last.kind,
            "categories": "\n".join(last.categories),
            "winning": last.winning,
            "target": sums.show(last.target),
        }

    @property
    def lines(self) -> list[str]:
        """The names so far, and room for another."""
        typed = [name for name in self["players"].value() or [] if name.strip()]
        return typed + [""] * max(self.seats[0] - len(typed), len(typed) < self.seats[-1])

    @cached_property
    def company(self) -> list[Guest]:
        """The guests of this phone's stay."""
        return list(suggestions.guests(self.device))

    @property
    def can_seat_the_company(self) -> bool:
        return len(self.company) in self.seats[1:]

    def clean_players(self) -> list[str]:
        try:
            players = [names.clean_name(n) for n in self.cleaned_data["players"] or [] if n.strip()]
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        if len(players) < self.seats[0]:
            raise forms.ValidationError(reasons.sentence("too_few_players", least=self.seats[0]))
        if len(players) > self.seats[-1]:
            raise forms.ValidationError(reasons.sentence("too_many_players", most=self.seats[-1]))
        return players

    def clean_categories(self) -> list[str]:
        if self.cleaned_data.get("kind") != Kind.CATEGORIES:
            return []
        lines = [line for line in self.cleaned_data["categories"].splitlines() if line.strip()]
        if not 1 <= len(lines) <= MAX_CATEGORIES:
            message = _("Name from 1 to %(limit)d categories, one a line.")
            raise forms.ValidationError(message % {"limit": MAX_CATEGORIES})
        try:
            return [names.clean_name(line) for line in lines]
        except Refusal:
            message = _("A category has from 1 to %(limit)d characters.")
            raise forms.ValidationError(message % {"limit": names.MAX_LENGTH}) from None

    def clean_target(self) -> Decimal | None:
        try:
            return sums.read(self.cleaned_data["target"])
        except Malformed as error:
            message = _("The score that ends the game cannot be read. %(reason)s")
            raise forms.ValidationError(
                message % {"reason": reasons.sentence(error.code)}
            ) from None

    def save(self) -> Sheet:
        """The same form sent twice gives one sheet. Changed, as after Back, it gives another."""
        asked = self.cleaned_data
        sent = (self.device, self.subject.query, asked, asked["opening"] or secrets.token_hex(8))
        sheet = Sheet(
            opening=hashlib.sha256(ascii(sent).encode()).hexdigest(),
            title=self.subject.title,
            game=self.subject.game,
            kind=self.subject.builtin or asked["kind"],
            **{name: asked[name] for name in ("winning", "target", "categories") if name in asked},
        )
        return opening.open_sheet(
            sheet,
            self.device,
            asked["players"],
            first=secrets.randbelow(len(asked["players"])) if asked.get("draw") else None,
            detailed=asked.get("mode") == "detailed",
        )
