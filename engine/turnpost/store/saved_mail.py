"""What `private/mail/` keeps: every mail that came, those that wait, and what has been sent."""

import hashlib
import itertools
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from turnpost.core.errors import Refusal
from turnpost.store.files import write_private
from turnpost.store.zine import Zine

T = TypeVar("T")
ID_LENGTH = 12
SENT, SETTLED, WITHDRAWN = "sent.txt", "settled.txt", "withdrawn.txt"


class Held(Struct, frozen=True):
    """A part of a mail whose orders are not on file. With no causes, a mail still unread."""

    id: str
    """The mail's, and then a hyphen and the part's number. Release 1 held mails whole."""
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
    text: str | None = None
    """The sender's own words."""
    turn: int | None = None
    likeliest: tuple[str, ...] = ()
    """What they most likely mean, in standard form."""
    recorded: tuple[str, ...] = ()
    """The clear orders beside them, which went through."""
    is_letter: bool = False
    """Nothing in it looks like an order."""

    @property
    def mail_id(self) -> str:
        return self.id.partition("-")[0]


class Remarks(Struct, frozen=True):
    """What a receipt says beyond the orders. It is raw mail, so it stays out of the log."""

    unread: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    sender: str = ""


class SavedMail:
    def __init__(self, zine: Zine) -> None:
        self._folder = zine.private / "mail"

    def path_of(self, mail_id: str) -> Path:
        return self._folder / "received" / f"{mail_id.partition('-')[0]}.eml"

    def ids(self) -> list[str]:
        return [path.stem for path in self._folder.glob("received/*.eml")]

    def raw(self, mail_id: str) -> bytes:
        return self.path_of(mail_id).read_bytes()

    def is_known(self, mail_id: str) -> bool:
        return self.path_of(mail_id).exists() or mail_id in self._settled

    def keep(self, held: Held, raw: bytes) -> None:
        # In this order, a crash between the two leaves a mail that is simply fetched again.
        self.hold(held)
        write_private(self.path_of(held.id), raw)

    def hold(self, held: Held) -> None:
        self._write(f"held/{held.id}.json", held)

    def part_ids(self, mail_id: str) -> Iterator[str]:
        """Those that no settled part has had. A mail that is sorted twice gets the same ones."""
        ids = (f"{mail_id}-{number}" for number in itertools.count(1))
        return (each for each in ids if each not in self._settled)

    def release(self, mail_id: str, *more: str) -> None:
        """It is noted as well, so that a deputy's copy of it is not held again."""
        paths = [self._folder / "held" / f"{each}.json" for each in (mail_id, *more)]
        if paths := [path for path in paths if path.exists()]:
            self._append(SETTLED, [path.stem for path in paths])
            self._settled.update(path.stem for path in paths)
        for path in paths:
            path.unlink()

    def held(self) -> list[Held]:
        """Oldest first."""
        paths = sorted(
            self._folder.glob("held/*.json"), key=lambda p: (p.stat().st_mtime_ns, p.name)
        )
        names = [path.name for path in paths]
        found = (self._read(f"held/{name}", Held) for name in names)
        waiting = [
            held
            for held in found
            if held and held.id not in self._settled and self.path_of(held.id).exists()
        ]
        return sorted(waiting, key=lambda held: held.received or datetime.max.replace(tzinfo=UTC))

    def erase(self, mail_ids: Collection[str], is_theirs: Callable[[str], bool]) -> None:
        """Those mails, all that was kept of their words, and every mention of their addresses."""
        for path in self._folder.glob("held/*.json"):
            if path.stem.partition("-")[0] in mail_ids:
                path.unlink()
        for path in self._folder.glob("remarks/*.json"):
            if is_theirs((self._read(f"remarks/{path.name}", Remarks) or Remarks()).sender):
                path.unlink()
        if self._lines(SENT):
            kept = (_without_address(key) for key in self._lines(SENT))
            write_private(self._folder / SENT, "\n".join(sorted(kept)).encode())
        self._append(SETTLED, mail_ids)
        for mail_id in mail_ids:
            self.path_of(mail_id).unlink()

    def merge(self, name: str, content: bytes) -> bool:
        """Take in a backup's copy of one of these files. False if there is no way to merge it."""
        if name in (SENT, SETTLED, WITHDRAWN):
            theirs = set(content.decode(errors="replace").splitlines())
            self._append(name, sorted(theirs - self._lines(name)))
        elif name == "place.json":
            with suppress(msgspec.DecodeError):
                place, ours = msgspec.json.decode(content, type=tuple[str, int, int]), self.place()
                if ours and place[:2] == ours[:2]:
                    self.move_place(max(place, ours))
        # Either copy of a mail, or of what was made of it, will do.
        return name in (SENT, SETTLED, WITHDRAWN, "place.json") or "/" in name

    def place(self) -> tuple[str, int, int] | None:
        return self._read("place.json", tuple[str, int, int])

    def move_place(self, place: tuple[str, int, int]) -> None:
        self._write("place.json", place)

    def remarks_on(self, event_id: str) -> Remarks:
        return self._read(f"remarks/{_file_safe(event_id)}.json", Remarks) or Remarks()

    def remark_on(self, event_id: str, remarks: Remarks) -> None:
        self._write(f"remarks/{_file_safe(event_id)}.json", remarks)

    def sent(self) -> set[str]:
        return set(map(_without_address, self._lines(SENT)))

    def has_sent_report(self, event_id: str) -> bool:
        return any(
            key.startswith((f"report/{event_id}/", f"issue/{event_id}/")) for key in self.sent()
        )

    def has_sent_receipt(self, event_id: str) -> bool:
        return any(key.startswith(f"receipt/{event_id}/") for key in self.sent())

    def mark_signed(self, keys: Iterable[str]) -> None:
        """Before any of this mail leaves, even as a draft, as its receipts then bind the GM."""
        signed = {f"signed/{key.split('/')[1]}" for key in keys if key.startswith("receipt/")}
        if new := signed - self.sent() if signed else set():
            self._append(SENT, sorted(new))

    def has_signed(self, event_id: str) -> bool:
        return f"signed/{event_id}" in self._lines(SENT)

    def withdraw(self, game_id: str, event_id: str, why: str) -> None:
        self._append(WITHDRAWN, [f"{game_id} {event_id} {why}"])

    def withdrawn(self, game_id: str) -> dict[str, str]:
        """The events whose receipts were withdrawn, each with its reason."""
        rows = (line.split(" ", 2) for line in sorted(self._lines(WITHDRAWN)))
        return {row[1]: row[2] for row in rows if len(row) == 3 and row[0] == game_id}

    def mark_sent(self, key: str, *more: str) -> None:
        # Its own key last: if the write is cut short, it is this mail that goes again.
        self._append(SENT, (*more, key))

    @cached_property
    def _settled(self) -> set[str]:
        return self._lines(SETTLED)

    def _lines(self, name: str) -> set[str]:
        path = self._folder / name
        return (
            set(path.read_text("utf-8", errors="replace").split("\n")) - {""}
            if path.exists()
            else set()
        )

    def _append(self, name: str, lines: Iterable[str]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with (self._folder / name).open("a", encoding="utf-8") as ledger:
            # A line break first, in case a crash cut the last line short.
            ledger.write("".join(f"\n{line}" for line in lines))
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


def address_mark(address: str | None) -> str:
    """What stands for an address in the record of what was sent."""
    return hashlib.sha256(str(address).lower().encode()).hexdigest()[:16]


def _without_address(key: str) -> str:
    """Release 1 ended a report's key with the address itself."""
    start, _, end = key.rpartition("/")
    return f"{start}/{address_mark(end)}" if "@" in end else key
