"""What the application's methods return."""

from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import Struct

from turnpost.core.events import Letter
from turnpost.gm.status import GameStatus, SetupStep
from turnpost.store.saved_mail import Held


class LogEntry(Struct, frozen=True):
    number: int
    at: datetime
    type: str
    description: str
    voided: bool = False
    player: str | None = None
    """For a set of orders, whose it is. This and the next need the key."""
    orders: tuple[str, ...] = ()


class Change(Struct, frozen=True):
    """What a method recorded."""

    description: str
    warnings: tuple[str, ...] = ()


class Finish(Change, frozen=True, kw_only=True):
    winners: tuple[str, ...]
    sets_not_run: int


class Note(Change, frozen=True, kw_only=True):
    turn: int


class Void(Change, frozen=True, kw_only=True):
    target: LogEntry


class Undo(Struct, frozen=True):
    events: tuple[LogEntry, ...]
    kept_in: Path
    receipt_was_sent: bool


class TurnResult(Struct, frozen=True):
    turns: tuple[int, ...]
    """More than one with `until_due`."""
    text: str
    scores: dict[str, int]
    winners: tuple[str, ...] | None
    """None while the game goes on."""
    letters: tuple[Letter, ...]
    warnings: tuple[str, ...]
    held_mail: int


class Status(Struct, frozen=True):
    games: tuple[GameStatus, ...]
    damaged: dict[str, str]
    """Each game whose log cannot be read, with the cause and the way out."""
    held: tuple[Held, ...]
    by_mail: bool
    unpublished: bool
    setup: tuple[SetupStep, ...]
    issues: int = 0
    articles_waiting: int = 0
    press_was_stopped: bool = False


class Build(Struct, frozen=True):
    folder: Path
    files: int
    size: int


Summary = dict[str, Any]
"""As in `show --json`. Each game adds keys of its own."""
