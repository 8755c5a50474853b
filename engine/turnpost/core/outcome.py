"""What the rules decide: a turn's outcome, and the draft from which they build it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from turnpost.core.events import Fact, Reply
from turnpost.core.table import State, Table


class Moment(Struct, frozen=True):
    """Where a fact stands: the id of its event, and the report that it belongs to."""

    event: str
    turn: int


class Doubt(Struct, frozen=True):
    """A guess that only the GM can judge."""

    about: str
    text: str
    question: str


class Outcome(Struct, frozen=True):
    facts: tuple[Fact, ...] = ()
    winners: tuple[str, ...] | None = None
    """Anything but None ends the game."""
    opens: tuple[str, ...] = ()
    """The ids of the actions whose requests are secret no longer."""
    secrets: tuple[Any, ...] = ()
    """Sealed with the turn, and handed to `remember`."""
    replies: Mapping[str, Sequence[Reply]] = {}
    advice: tuple[str, ...] = ()
    """For the GM. Not recorded."""


class Explained(Struct, frozen=True):
    """One result of a turn, and why it came about."""

    result: str
    cause: str = ""
    player: str | None = None


class Draft(Generic[State]):
    def __init__(self, table: Table[State], fold: Callable[[State, Any, Moment], State]) -> None:
        self.table = table
        self.turn = table.coming_turn
        self.state = table.state
        self.facts: list[Fact] = []
        self._fold = fold

    def add(self, *new: Fact) -> None:
        for fact in new:
            self.state = self._fold(self.state, fact, Moment("", self.turn))
            self.facts.append(fact)
