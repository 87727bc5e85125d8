"""What a game is: pure functions over an immutable state.

Nothing here reads a clock or keeps a random generator. Time comes in with each move, and a
draw is an action like any other, so a log of moves replays to the same state.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from random import Random
from typing import Any, Generic, Protocol, TypeVar

Json = dict[str, Any]

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")
ViewT_co = TypeVar("ViewT_co", covariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)


class Malformed(ValueError):
    """The data is no action, set-up or component of this game, whatever the state.

    Its text is an English sentence; pages translate it from `code` and `details`.
    """

    def __init__(self, code: str, sentence: str = "", /, **details: Any) -> None:
        super().__init__(sentence.format(**details) or code)
        self.code = code
        self.details = details


class Illegal(Exception):
    """A well-formed action that the state forbids. Pages turn `code` into a sentence.

    `until` is set when only time stands in the way: the same move is worth trying again then.
    """

    def __init__(self, code: str, *, until: int | None = None, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.until = until
        self.details = details


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a match starts from. It is stored with the match, components included."""

    seats: int
    components: Json
    options: Json = field(default_factory=dict)
    version: int = 1  # of the rules; a log that names none was played under the first


@dataclass(frozen=True, slots=True)
class Move(Generic[ActionT]):
    """An action, with who made it and when. Draws and deadlines have no seat."""

    seat: int | None
    action: ActionT
    at: int = 0  # arrival, in milliseconds of match time; never decreases along a log
    lag: int = 0  # the seat's round trip, as the server measured it


@dataclass(frozen=True, slots=True)
class Due(Generic[ActionT]):
    """An action set for a moment of match time: a deadline, or what a bot means to do."""

    at: int
    action: ActionT


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[int, ...]
    scores: tuple[int, ...]  # by seat; higher is better
    reason: str


class Level(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


class Rules(Protocol[StateT, ActionT, ViewT_co]):
    """A game's engine. A module with these functions is one."""

    def set_up(self, setup: Setup) -> StateT:
        """Raise `Malformed` if the seats, components, options or version cannot make a match.

        The state keeps the version, for any rule that differs from one version to the next.
        """

    def parse(self, data: Mapping[str, Any]) -> ActionT:
        """Read `{"do": name, ...}` from a log or a form (where numbers are text)."""

    def dump(self, action: ActionT) -> Json:
        """The inverse of `parse`."""

    def apply(self, state: StateT, move: Move[ActionT]) -> StateT:
        """The state after the move, or `Illegal`."""

    def legal(self, state: StateT, seat: int, at: int) -> Sequence[ActionT]:
        """Every action that `apply` accepts from this seat at this time, with no lag."""

    def view(self, state: StateT, seat: int | None) -> ViewT_co:
        """What one seat may see; `None` is a watcher."""

    def draw(self, state: StateT, random: Random) -> ActionT | None:
        """The chance action that must come before anything else, if there is one."""

    def deadline(self, state: StateT) -> Due[ActionT] | None:
        """What happens next if nobody acts."""

    def outcome(self, state: StateT) -> Outcome | None: ...


class Bot(Protocol[ViewT_contra, ActionT]):
    """A player that knows only its seat's view. A module with these functions is one."""

    def plan(
        self, view: ViewT_contra, now: int, level: Level, random: Random
    ) -> Due[ActionT] | None:
        """What the bot will do next and when, or `None` until the view changes."""

    def keeps(self, view: ViewT_contra, plan: Due[ActionT]) -> bool:
        """Whether the bot goes on with its plan now that someone else has moved."""
