"""The zine's people and their addresses. They stay in `private/`, where they can be erased."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import TypeVar

import msgspec
from msgspec import Struct

from turnpost.core.errors import Refusal
from turnpost.core.text import same_name
from turnpost.store.decoding import text_in
from turnpost.store.files import write_private
from turnpost.store.zine import Zine

FILE = "readers.json"
FIRST_FILE = "addresses.json"
"""Release 1 kept an address for each player of each game."""
_NEVER = datetime.min.replace(tzinfo=UTC)
_Shape = TypeVar("_Shape")


class Reader(Struct):
    name: str
    addresses: list[str] = []
    """Mail goes to the first."""
    aliases: list[str] = []
    seats: dict[str, str] = {}
    """Their name in each game that they have joined."""
    changed: datetime = datetime(2000, 1, 1, tzinfo=UTC)

    def is_called(self, typed: str) -> bool:
        return any(same_name(name, typed) for name in (self.name, *self.aliases))


class _File(Struct):
    readers: list[Reader] = []
    erased: dict[str, datetime] = {}
    """When each was taken away, by a hash of name and address, so that no backup revives it."""


def mailbox_of(address: str) -> str:
    """The same for `Heron+zine@example.org` as for `heron@example.org`."""
    return re.sub(r"\+[^@]*@", "@", address.lower())


class ReaderList:
    def __init__(self, zine: Zine) -> None:
        self._folder = zine.private
        path, first = self._folder / FILE, self._folder / FIRST_FILE
        self._file = _decoded(path.read_bytes(), FILE, _File) if path.exists() else _File()
        if first.exists():
            self.merge_first_file(
                first.read_bytes(), datetime.fromtimestamp(first.stat().st_mtime, UTC)
            )

    @property
    def readers(self) -> list[Reader]:
        return self._file.readers

    def named(self, typed: str) -> Reader | None:
        exact = (reader for reader in self.readers if same_name(reader.name, typed))
        return next(exact, None) or next((r for r in self.readers if r.is_called(typed)), None)

    def in_seat(self, game: str, player: str) -> Reader | None:
        return next((reader for reader in self.readers if reader.seats.get(game) == player), None)

    def address_of(self, game: str, player: str) -> str | None:
        reader = self.in_seat(game, player)
        return reader.addresses[0] if reader and reader.addresses else None

    def at(self, address: str) -> list[Reader]:
        """A couple may tell themselves apart by a `+tag`, so an exact match comes first."""
        exact = [r for r in self.readers if address.lower() in map(str.lower, r.addresses)]
        return exact or [
            r for r in self.readers if mailbox_of(address) in map(mailbox_of, r.addresses)
        ]

    def everyone(self) -> set[str]:
        return {mailbox_of(address) for reader in self.readers for address in reader.addresses}

    def add(self, name: str) -> Reader:
        self.readers.append(reader := Reader(name))
        return reader

    def give_addresses(self, reader: Reader, addresses: Sequence[str], first: bool) -> None:
        both = (*addresses, *reader.addresses) if first else (*reader.addresses, *addresses)
        reader.addresses = _once_each(both)
        for address in addresses:
            self._file.erased.pop(_hash(reader, address), None)

    def erase_addresses(self, reader: Reader, addresses: Sequence[str], now: datetime) -> None:
        gone = {address.lower() for address in addresses}
        reader.addresses = [each for each in reader.addresses if each.lower() not in gone]
        self._file.erased |= {_hash(reader, address): now for address in gone}

    def save(self) -> None:
        write_private(
            self._folder / FILE, msgspec.json.format(msgspec.json.encode(self._file)) + b"\n"
        )
        (self._folder / FIRST_FILE).unlink(missing_ok=True)

    def merge(self, raw: bytes) -> set[str]:
        """Take in another copy of the list. Where they differ, the later change leads.

        Returns the mailboxes of those who were forgotten there.
        """
        other = _decoded(raw, FILE, _File)
        erased = self._file.erased = other.erased | self._file.erased
        for theirs in other.readers:
            seated = (self.in_seat(*seat) for seat in theirs.seats.items())
            namesake = next((r for r in self.readers if same_name(r.name, theirs.name)), None)
            ours = next(filter(None, seated), namesake) or self.add(theirs.name)
            newer, older = (theirs, ours) if theirs.changed > ours.changed else (ours, theirs)
            still_good = [each for each in older.addresses if _hash(ours, each) not in erased]
            given_since = [
                each
                for each in newer.addresses
                if erased.get(_hash(ours, each), _NEVER) < newer.changed
            ]
            ours.addresses = _once_each((*given_since, *still_good))
            ours.aliases = _once_each((*newer.aliases, *older.aliases))
            ours.seats, ours.changed = older.seats | newer.seats, newer.changed
        forgotten = [
            reader
            for reader in self.readers
            if reader.addresses
            and all(
                erased.get(_hash(reader, each), _NEVER) >= reader.changed
                for each in reader.addresses
            )
        ]
        self._file.readers = [reader for reader in self.readers if reader not in forgotten]
        return {mailbox_of(address) for reader in forgotten for address in reader.addresses}

    def merge_first_file(self, raw: bytes, written: datetime) -> None:
        """Players of two games are one reader only if both name and address are the same."""
        for game, players in _decoded(raw, FIRST_FILE, dict[str, dict[str, str]]).items():
            for player, address in players.items():
                same = (
                    r
                    for r in self.at(address)
                    if any(same_name(player, n) for n in r.seats.values())
                )
                reader = self.in_seat(game, player) or next(
                    (r for r in same if game not in r.seats), None
                )
                reader = reader or self.add(f"{player} ({game})" if self.named(player) else player)
                reader.seats[game] = player
                if _hash(reader, address) not in self._file.erased:
                    self.give_addresses(reader, [address], first=written > reader.changed)
                reader.changed = max(written, reader.changed)


def _decoded(raw: bytes, name: str, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.json.decode(text_in(raw, name), type=shape)
    except msgspec.DecodeError as error:
        raise Refusal(
            f"private/{name} cannot be read: {error}.",
            "Mend it, or delete it and give each address again with "
            "`turnpost reader NAME --email ADDRESS`.",
        ) from None


def _once_each(texts: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(text.lower(), text)
    return list(first.values())


def _hash(reader: Reader, address: str) -> str:
    return hashlib.sha256(f"{reader.name}/{address}".lower().encode()).hexdigest()[:32]
