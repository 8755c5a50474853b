"""The table: all that is public about a game at one point in its log."""

from datetime import datetime
from typing import Generic, TypeVar

from msgspec import Struct

from turnpost.core.errors import Refusal
from turnpost.core.events import GameCreated, Settings
from turnpost.core.text import excerpt, listed, same_name

State = TypeVar("State")


class Player(Struct, frozen=True):
    name: str
    link: str
    """The id of the event that issued their link."""
    joined_event: int
    joined_turn: int
    """The first report that they are in."""
    dropped: bool = False


class Standing(Struct, frozen=True):
    player: str
    score: int
    rank: int


class WaitingNote(Struct, frozen=True):
    event: str
    turn: int


class Table(Struct, Generic[State], frozen=True, kw_only=True):
    game: str
    created: GameCreated
    options: Settings
    state: State
    roster: tuple[Player, ...] = ()
    """Everyone who ever joined, in seat order."""
    turn: int = -1
    """The last report. The opening one is turn 0."""
    deadline: datetime | None = None
    revision: int = 1
    finished: bool = False
    winners: tuple[str, ...] = ()
    unsealed: bool = False
    notes: tuple[WaitingNote, ...] = ()
    exposed: frozenset[str] = frozenset()
    """Events whose secrets a voided event opened. Voiding cannot close them again."""
    early_orders: tuple[WaitingNote, ...] = ()
    """Sets that were recorded before their turn was the coming one."""
    standbys: dict[str, str] = {}
    """Each player who was replaced, with whoever has their seat now."""

    @property
    def title(self) -> str:
        return self.created.title

    @property
    def coming_turn(self) -> int:
        return self.turn + 1

    @property
    def started(self) -> bool:
        return self.turn >= 0

    @property
    def notes_due(self) -> list[str]:
        """A note for a later report waits while an earlier turn is rerun."""
        return [note.event for note in self.notes if note.turn <= self.coming_turn]

    @property
    def players(self) -> tuple[str, ...]:
        """Who is in the game now, in seat order."""
        return tuple(player.name for player in self.roster if not player.dropped)

    def seat_of(self, name: str) -> int:
        return [player.name for player in self.roster].index(name) + 1

    def player(self, name: str) -> Player:
        return self.roster[self.seat_of(name) - 1]

    def find_player(self, typed: str) -> Player | None:
        """By a name as someone typed it. Replay uses exact names only."""
        return next((player for player in self.roster if same_name(player.name, typed)), None)

    def known_player(self, typed: str) -> Player:
        if player := self.find_player(typed):
            return player
        who = f"Its players are {listed(self.players)}" if self.players else "It has none yet"
        raise Refusal(
            f'{self.game} has no player called "{excerpt(typed)}". {who}.',
            f"Check the name, or add them with `turnpost join {self.game} NAME`.",
        )
