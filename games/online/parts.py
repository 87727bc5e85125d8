"""A part of a game's components, as a form that a host fills in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.rules.protocol import Json, Malformed


@dataclass(frozen=True)
class Row:
    title: str
    fields: dict[str, forms.Field]


@dataclass(frozen=True)
class Part:
    key: str
    title: str
    help: str
    rows: list[Row]
    # Given the cleaned rows, the components' keys that they replace.
    read: Callable[[list[dict[str, Any]]], Json]


class PartForm(forms.Form):
    def __init__(self, part: Part, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.part = part
        for number, row in enumerate(part.rows):
            self.fields |= {f"{number}-{name}": field for name, field in row.fields.items()}

    @property
    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (row.title, [self[f"{number}-{name}"] for name in row.fields])
            for number, row in enumerate(self.part.rows)
        ]

    def changes(self) -> Json:
        return self.part.read(
            [
                {name: self.cleaned_data[f"{number}-{name}"] for name in row.fields}
                for number, row in enumerate(self.part.rows)
            ]
        )


def number(label: str, initial: int, low: int, high: int) -> forms.Field:
    return forms.IntegerField(label=label, initial=initial, min_value=low, max_value=high)


def name_fields(names: Json) -> dict[str, forms.Field]:
    return {
        "fr": forms.CharField(label=_("In French"), initial=names["fr"], max_length=40),
        "en": forms.CharField(
            label=_("In English"), initial=names["en"], max_length=40, required=False
        ),
    }


def names_in(row: Json) -> Json:
    return {"fr": row["fr"], "en": row["en"] or row["fr"]}


def unplayable(problem: Malformed, sentences: dict[str, str], **details: object) -> str:
    """A game's own sentence for the problem. Forms leave little for the last resort to say."""
    if problem.code in sentences:
        return sentences[problem.code] % (problem.details | details)
    return _("The game could not be played with this: %(reason)s") % {"reason": problem}
