"""What `private/mail/` keeps: every mail that came, those that wait, and what has been sent."""

import os
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from turnpost.core.errors import Refusal
from turnpost.store.files import write_private
from turnpost.store.zine import Zine

T = TypeVar("T")
ID_LENGTH = 12


class Held(Struct, frozen=True):
    """A mail whose orders are not on file. With no causes, it has not been looked at yet."""

    id: str
    sender: str
    subject: str
    causes: tuple[str, ...] = ()
    game: str | None = None
    player: str | None = None
    late_for: int | None = None
    """The turn that was coming, if its time is all that is wrong with it."""
    received: datetime | None = None
    stranger: bool = False
    too_large: bool = False
    tell_player: bool = False


class Remarks(Struct, frozen=True):
    """What a receipt says beyond the orders. It is raw mail, so it stays out of the log."""

    unread: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


class SavedMail:
    def __init__(self, zine: Zine) -> None:
        self._folder = zine.private / "mail"

    def path_of(self, mail_id: str) -> Path:
        return self._folder / "received" / f"{mail_id}.eml"

    def keep(self, held: Held, raw: bytes) -> None:
        # In this order, a crash between the two leaves a mail that is simply fetched again.
        self.hold(held)
        write_private(self.path_of(held.id), raw)

    def hold(self, held: Held) -> None:
        self._write(f"held/{held.id}.json", held)

    def release(self, mail_id: str) -> None:
        (self._folder / "held" / f"{mail_id}.json").unlink(missing_ok=True)

    def held(self) -> list[Held]:
        paths = sorted(self._folder.glob("held/*.json"), key=os.path.getmtime)
        found = (self._read(f"held/{path.name}", Held) for path in paths)
        return [held for held in found if held and self.path_of(held.id).exists()]

    def place(self) -> tuple[str, int, int] | None:
        return self._read("place.json", tuple[str, int, int])

    def move_place(self, place: tuple[str, int, int]) -> None:
        self._write("place.json", place)

    def remarks_on(self, event_id: str) -> Remarks:
        return self._read(f"remarks/{_file_safe(event_id)}.json", Remarks) or Remarks()

    def remark_on(self, event_id: str, remarks: Remarks) -> None:
        self._write(f"remarks/{_file_safe(event_id)}.json", remarks)

    def sent(self) -> set[str]:
        path = self._folder / "sent.txt"
        return (
            set(path.read_text("utf-8", errors="replace").split("\n")) if path.exists() else set()
        )

    def has_sent_report(self, event_id: str) -> bool:
        return any(key.startswith(f"report/{event_id}/") for key in self.sent())

    def has_sent_receipt(self, event_id: str) -> bool:
        return any(key.startswith(f"receipt/{event_id}/") for key in self.sent())

    def mark_sent(self, key: str) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with (self._folder / "sent.txt").open("a", encoding="utf-8") as ledger:
            # A line break first, in case a crash cut the last line short.
            ledger.write(f"\n{key}")
            ledger.flush()
            os.fsync(ledger.fileno())

    def _read(self, name: str, type: type[T]) -> T | None:
        try:
            return msgspec.json.decode((self._folder / name).read_bytes(), type=type)
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise Refusal(f"private/mail/{name} is damaged.", "Restore it, or delete it.") from None

    def _write(self, name: str, value: object) -> None:
        write_private(self._folder / name, msgspec.json.format(msgspec.json.encode(value)))


def _file_safe(event_id: str) -> str:
    return "".join(filter(str.isalnum, event_id))
