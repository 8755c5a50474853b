"""One game's folder: numbered files, `HEAD`, and writes that happen whole or not at all.

`HEAD` is the commit point. A writer names its files in `.intent`, writes them, and only
then moves `HEAD`. So a file past `HEAD` that `.intent` names is an interrupted write, which
readers pass over and the next writer clears. Any other file past `HEAD` is someone's work.
"""

import hashlib
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from turnpost.core import limits
from turnpost.core.errors import DamagedLog, ForkedLog
from turnpost.store.files import sync_folder, write_new, write_whole

HEAD = "HEAD"
INTENT = ".intent"
EVENT_FILE = re.compile(r"([0-9]{6,9})-([a-z0-9_.]+)\.json")
_HEAD_LINE = re.compile(rb"([0-9]{1,9}) ([0-9a-f]{64})")
_READ_FLAGS = os.O_RDONLY | sum(getattr(os, f, 0) for f in ("O_BINARY", "O_NOFOLLOW", "O_NONBLOCK"))


class Head(NamedTuple):
    number: int
    hash: str


EMPTY = Head(0, "")


def hash_of(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()


def read_head(text: bytes) -> Head | None:
    line = _HEAD_LINE.fullmatch(text.strip())
    return Head(int(line[1]), line[2].decode()) if line else None


class EventFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.game = path.name
        self._prefix = os.path.join(path, "")

    def head(self) -> Head:
        try:
            text = self.read(HEAD)
        except FileNotFoundError:
            return EMPTY
        if head := read_head(text):
            return head
        if b"<<<<<<<" in text:
            cause = "it holds a git conflict, because two clones have both added events"
            raise ForkedLog(self.game, HEAD, cause)
        raise DamagedLog(self.game, HEAD, "it should hold a number and a hash")

    def listing(self) -> tuple[Head, list[str]]:
        """`HEAD` and the names of the files that it covers. Needs no lock."""
        while True:
            intended = self._intended()
            head = self.head()
            names = self._event_files()
            intended |= self._intended()
            if self.head() == head:
                break
        covered: list[str] = []
        for number, name in names:
            if number > head.number and name in intended:
                continue
            self._check_place(name, number, len(covered) + 1, head)
            covered.append(name)
        if len(covered) < head.number:
            raise DamagedLog(self.game, HEAD, f"event {len(covered) + 1} is missing")
        return head, covered

    def names_of(self, numbers: Sequence[int]) -> dict[int, str]:
        """Those files' names, with no check on the rest of the folder."""
        starts = tuple(f"{number:06d}-" for number in numbers)
        wanted = [name for name in os.listdir(self.path) if name.startswith(starts)]
        names = {name[:6]: name for name in wanted if name.endswith(".json")}
        try:
            return {number: names[f"{number:06d}"] for number in numbers}
        except KeyError as missing:
            raise DamagedLog(self.game, HEAD, f"event {int(missing.args[0])} is missing") from None

    def read(self, name: str) -> bytes:
        """A file's bytes, with CRLF read as LF, as git may have checked it out so."""
        try:
            descriptor = os.open(self._prefix + name, _READ_FLAGS)
        except OSError:
            if os.path.islink(self._prefix + name):
                raise DamagedLog(self.game, name, "it is a link and not a file") from None
            raise
        try:
            size = os.fstat(descriptor).st_size
            if size > limits.EVENT_BYTES:
                limit = limits.size_in_words(limits.EVENT_BYTES)
                raise DamagedLog(self.game, name, f"it is over the limit of {limit}")
            text = os.read(descriptor, size)
        finally:
            os.close(descriptor)
        return text.replace(b"\r\n", b"\n") if b"\r" in text else text

    # The caller holds the lock for all that follows.

    def append(self, files: Sequence[tuple[str, bytes]], head: Head) -> None:
        self._begin([name for name, _ in files])
        try:
            for name, text in files:
                write_new(self.path / name, text)
            sync_folder(self.path)
            self._move_head(head)
        finally:
            self._end()

    def cut(self, names: Sequence[str], head: Head) -> None:
        """Take files off the end."""
        self._begin(names)
        try:
            if head == EMPTY:
                (self.path / HEAD).unlink()
            else:
                self._move_head(head)
        finally:
            self._end()

    def put_back(self, files: Mapping[str, bytes], head: Head) -> None:
        """Make the folder hold these events and no others, whatever state it is in."""
        there = {name for _, name in self._event_files()}
        for name in there - files.keys():
            (self.path / name).unlink()
        for name, text in files.items():
            if name not in there or self.read(name) != text:
                write_whole(self.path / name, text)
        self._move_head(head)

    def clear_interrupted(self) -> None:
        if not self.path.is_dir():
            return
        intended, head = self._intended(), self.head()
        for number, name in self._event_files():
            if number > head.number and name in intended:
                (self.path / name).unlink()
        for draft in self.path.glob(".*.draft"):
            draft.unlink()
        (self.path / INTENT).unlink(missing_ok=True)

    def _begin(self, names: Sequence[str]) -> None:
        self.clear_interrupted()
        write_whole(self.path / INTENT, "\n".join(names).encode())

    def _end(self) -> None:
        # HEAD has decided the matter. If this fails, the next writer clears up.
        with suppress(OSError):
            self.clear_interrupted()
            if self.head() == EMPTY:
                self.path.rmdir()

    def _move_head(self, head: Head) -> None:
        write_whole(self.path / HEAD, f"{head.number} {head.hash}\n".encode())

    def _intended(self) -> set[str]:
        try:
            return set(self.read(INTENT).decode(errors="replace").split())
        except FileNotFoundError:
            return set()

    def _event_files(self) -> list[tuple[int, str]]:
        try:
            names = os.listdir(self.path)
        except FileNotFoundError:
            return []
        return sorted((int(m[1]), m[0]) for m in map(EVENT_FILE.fullmatch, names) if m)

    def _check_place(self, name: str, number: int, expected: int, head: Head) -> None:
        if head == EMPTY:
            raise DamagedLog(self.game, HEAD, "it is missing")
        if number > head.number:
            cause = f"it is past HEAD, which ends the log at event {head.number}"
            raise ForkedLog(self.game, name, cause)
        if number < expected:
            raise ForkedLog(self.game, name, f"two files have the number {number}")
        if number > expected:
            raise DamagedLog(self.game, name, f"event {expected}, before it, is missing")
