"""A host says what each column of a list holds."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.catalogue.lists.headings import REPEATABLE, ROLES, label_of


class ColumnsForm(forms.Form):
    has_headings = forms.BooleanField(label=_("The first row holds headings"), required=False)

    def __init__(self, outline: dict[str, Any], data: Any) -> None:
        super().__init__(
            data, initial={"has_headings": outline["has_headings"], **outline["roles"]}
        )
        self.first_row = outline["first_row"]
        self.samples = list(zip_longest(*outline["rows"], fillvalue=""))
        choices = [("", _("Leave out")), *((role, label_of(role)) for role in ROLES)]
        for index in range(len(self.samples)):
            self.fields[str(index)] = forms.ChoiceField(choices=choices, required=False)

    def columns(self) -> Iterator[tuple[forms.BoundField, str, list[str]]]:
        """Each column that is not empty: its field, its first cell and some of the next."""
        for index, (first, *others) in enumerate(self.samples):
            if first or any(others):
                yield self[str(index)], first, list(filter(None, others))

    def roles(self) -> dict[str, str]:
        return {name: role for name, role in self.cleaned_data.items() if name.isdigit() and role}

    def clean(self) -> None:
        roles = list(self.roles().values())
        if "title" not in roles:
            raise forms.ValidationError(_("Say which column holds the title."))
        for role in set(roles) - REPEATABLE:
            if roles.count(role) > 1:
                raise forms.ValidationError(
                    _("Two columns are “%(role)s”. Keep one.") % {"role": label_of(role)}
                )

    def matching(self) -> dict[str, Any]:
        has_headings = self.cleaned_data["has_headings"]
        return {"first_row": self.first_row, "has_headings": has_headings, "roles": self.roles()}
