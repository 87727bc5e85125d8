"""Actions to and from `{"do": name, ...}`, derived from their dataclasses."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, get_args, get_origin, get_type_hints

from games.rules import reading
from games.rules.protocol import ActionT, Json

Reader = Callable[[object, str], Any]

_READERS: dict[type, Reader] = {int: reading.number, str: reading.text, bool: reading.flag}


class Codec(Generic[ActionT]):
    """`EndTurn` is named "end_turn". A field is an int, a str, a bool or a tuple of one."""

    def __init__(self, kinds: Iterable[type[ActionT]]) -> None:
        self._names = {kind: re.sub(r"\B(?=[A-Z])", "_", kind.__name__).lower() for kind in kinds}
        self._kinds = {name: kind for kind, name in self._names.items()}
        self._fields = {
            kind: {field: _reader(hint) for field, hint in get_type_hints(kind).items()}
            for kind in self._names
        }

    def parse(self, data: Mapping[str, Any]) -> ActionT:
        data = reading.table(data, "action")
        kind = self._kinds[reading.choice(data.get("do"), "do", self._kinds)]
        return kind(
            **{name: read(data.get(name), name) for name, read in self._fields[kind].items()}
        )

    def dump(self, action: ActionT) -> Json:
        data: Json = {"do": self._names[type(action)]}
        for name in self._fields[type(action)]:
            value = getattr(action, name)
            data[name] = list(value) if isinstance(value, tuple) else value
        return data


def _reader(hint: Any) -> Reader:
    if get_origin(hint) is not tuple:
        return _READERS[hint]
    read = _READERS[get_args(hint)[0]]
    return lambda value, field: tuple(read(item, field) for item in reading.items(value, field))
